# `make help` lists the targets.

# The submission must be smaller than this many bytes.
LIMIT ?= 50000

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
export CARGO_TARGET_DIR := $(TARGET)
SUBMIT := target/submit
GENERATOR := "$(TARGET)/release/chomp-generator"
JUDGE := "$(TARGET)/release/chomp-judge"

.NOTPARALLEL:
.PHONY: help submit tables verify test lint bench test-browser test-examples test-install fuzz \
	generator single-file

# Only the command line sets parameters: variables with such short names may be anybody's.
given = $(if $(filter command line,$(origin $1)),$($1))

ifneq ($(call given,n)$(call given,k),)
$(error Write N= and K= in capitals)
endif
ifneq ($(call given,N)$(call given,K),)
ifeq ($(filter tables,$(MAKECMDGOALS)),)
$(error N= and K= change the tables: give them to `make tables` first)
endif
endif

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

submit: single-file ## Write target/submit/solution.rs and judge it (LIMIT=bytes)
	cargo build --locked --release -p chomp-judge
	@rm -rf $(SUBMIT)/logs $(SUBMIT)/replay.html
	@options=$$($(GENERATOR) judge-options) || exit; \
	$(JUDGE) run $$options --out $(SUBMIT)/logs -- $(SUBMIT)/solution; verdict=$$?; \
	$(JUDGE) replay $(SUBMIT)/logs/test-01.log -o $(SUBMIT)/replay.html >/dev/null || verdict=1; \
	echo; \
	echo "Replay:     $(SUBMIT)/replay.html"; \
	echo "Submission: $(SUBMIT)/solution.rs, $$(($$(wc -c < $(SUBMIT)/solution.rs))) bytes"; \
	exit $$verdict

tables: generator ## Regenerate data/tables.bin (N=side K=cells update data/params.toml)
	$(GENERATOR) tables $(if $(call given,N),--n "$(N)") $(if $(call given,K),--k "$(K)") \
		--save-params --out data/tables.bin

verify: generator ## Prove that the spy never loses, regenerate the tables and compare
	$(GENERATOR) verify --regenerate

test: ## Run the tests; needs only Rust and make
	cargo test --locked --workspace

lint: ## Check format, clippy's lints and the API docs
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cd fuzz && cargo fmt --check && cargo clippy --locked -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --workspace --no-deps

bench: single-file ## Measure the submission, the judge and the game solvers
	cargo bench --locked -p chomp-judge --bench speed -- "$(CURDIR)/$(SUBMIT)/solution"
	cargo bench --locked -p chomp-games --bench speed

test-browser: ## Check the replay page's script and drive it in Chromium (needs Node.js)
	cargo build --locked --release -p chomp-judge
	cd browser && npm ci --no-audit --no-fund && npm run types && npm run lint
	cd browser && CHOMP_JUDGE=$(JUDGE) npm test

test-examples: ## Check and judge the example solutions (needs c++, python3, ruff and mypy)
	ruff check examples
	mypy --strict examples/simple.py
	cargo test --locked -p chomp-judge --test cli -- --ignored

test-install: ## Install the last commit from git and from its packages, and use it
	scripts/test-install

fuzz: ## Fuzz each parser (needs cargo-fuzz)
	fuzz/run

# Only this package: the chomp-spy binary refuses to build without good tables.
generator:
	cargo build --locked --release -p chomp-generator

single-file: generator
	@rm -f $(SUBMIT)/solution.rs $(SUBMIT)/solution
	cargo build --locked --release -p chomp-spy
	@mkdir -p $(SUBMIT)
	$(GENERATOR) bundle --limit "$(LIMIT)" --out $(SUBMIT)/solution.rs
	cd $(SUBMIT) && rustc -O solution.rs
