# `make help` lists the targets.

# The submission must be smaller than this many bytes.
LIMIT ?= 50000

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
export CARGO_TARGET_DIR := $(TARGET)
SUBMIT := target/submit
GENERATOR := "$(TARGET)/release/chomp-generator"
JUDGE := "$(TARGET)/release/chomp-judge"
WINDOWS := x86_64-pc-windows-gnu

# Always the same packages: another choice would compile the dependencies again, with other features.
BUILD := cargo build --locked --release -p chomp-spy -p chomp-generator -p chomp-judge
TEST := cargo test --locked --workspace
BENCH := cargo bench --locked --workspace --bench '*'
SUBMISSIONS := "$(CURDIR)/$(SUBMIT)/solution" "$(CURDIR)/$(SUBMIT)/solution-cpp"

.NOTPARALLEL:
.PHONY: $(shell sed -n 's/^\([a-z-]*\):.*/\1/p' Makefile)

# Only the command line sets parameters: variables with such short names may be anybody's.
given = $(if $(filter command line,$(origin $1)),$($1))

ifneq ($(call given,n)$(call given,k)$(call given,endgame_cells),)
$(error Write N=, K= and ENDGAME_CELLS= in capitals)
endif
ifneq ($(call given,N)$(call given,K)$(call given,ENDGAME_CELLS),)
ifeq ($(filter tables,$(MAKECMDGOALS)),)
$(error N=, K= and ENDGAME_CELLS= change the tables: give them to `make tables` first)
endif
endif

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

submit: programs single-file ## Write target/submit/solution.rs and judge it (LIMIT=bytes)
	@scripts/submit $(SUBMIT)/solution.rs $(SUBMIT)/solution

submit-cpp: programs single-file-cpp ## The same for target/submit/solution.cpp (needs a C++17 compiler)
	@scripts/submit $(SUBMIT)/solution.cpp $(SUBMIT)/solution-cpp

tables: generator ## Regenerate data/tables.bin (N=, K= and ENDGAME_CELLS= update data/params.toml)
	$(GENERATOR) tables $(if $(call given,N),--n "$(N)") $(if $(call given,K),--k "$(K)") \
		$(if $(call given,ENDGAME_CELLS),--endgame-cells "$(ENDGAME_CELLS)") \
		--save-params --out data/tables.bin

verify: generator ## Prove that the spy never loses, regenerate the tables and compare
	$(GENERATOR) verify --regenerate

package: single-file single-file-cpp judge ## Write packages for contest systems (OPTIONS='--tests 5')
	scripts/package $(JUDGE) $(GENERATOR) target/package $(call given,OPTIONS) \
		--solution $(SUBMIT)/solution.cpp --solution $(SUBMIT)/solution.rs

site: ## Write target/site/index.html, the page that needs nothing installed
	scripts/site target/site/index.html

dist: site ## Write the programs for Linux and Windows into target/dist (needs MinGW, zip and python3)
	scripts/dist target/site/index.html target/dist

test: ## Run the tests; needs only Rust and make
	$(TEST)

lint: ## Check format, clippy's lints and the API docs
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cd fuzz && cargo fmt --check && cargo clippy --locked -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --workspace --no-deps

bench: single-file single-file-cpp ## Measure both submissions, the judge, a contest and the game solvers
	$(BENCH) -- $(SUBMISSIONS)

test-bench: single-file single-file-cpp ## Run each benchmark once, at a small size
	$(BENCH) --profile dev -- --quick $(SUBMISSIONS)

test-browser: judge site ## Check the pages' scripts and drive them in Chromium and Firefox (needs Node.js)
	cd crates/page/browser && npm ci --no-audit --no-fund && npm run types && npm run lint
	cd crates/page/browser && export CHOMP_JUDGE=$(JUDGE) && npm test && npm run bench -- --quick

test-cpp: ## Hold the C++ spy against the Rust one (needs g++ with -m32, clang++ and clang-tidy)
	$(TEST) --test cpp -- --ignored

test-package: single-file single-file-cpp judge ## Have other systems' tools judge the packages
	CHOMP_JUDGE=$(JUDGE) judge/tests/package/systems/run

test-kit: single-file judge ## Hold the kit's testing tool against the judge, and judge its starters
	CHOMP_JUDGE=$(JUDGE) CHOMP_SPY="$(CURDIR)/$(SUBMIT)/solution" judge/tests/package/tool/run

test-examples: ## Check and judge the example solutions (needs c++, clang-tidy, python3, ruff and mypy)
	ruff check examples
	mypy --strict examples/simple.py
	printf '%s\n' examples/*.cpp | xargs -P 2 -I {} clang-tidy --quiet {} -- -std=c++17
	$(TEST) --test cli -- --ignored examples::

test-languages: ## Judge a source in each language (needs g++ with -m32, python3, a JDK, fpc and Mono)
	$(TEST) --test cli -- --ignored languages::

test-rules: ## Check solve-game rules, its Python and its examples (needs python3, ruff and mypy)
	ruff check crates/python games/benches
	mypy --strict crates/python/src/*.py games/benches/*.py examples/rules/*.py
	$(TEST) --test games -- --ignored rules::

test-graphviz: ## Have Graphviz draw what solve-game --dot writes
	$(TEST) --test games -- --ignored dot_draws

test-wasm: ## Check that the core compiles for WebAssembly
	.ci/cross-lint wasm32-unknown-unknown check --lib --no-default-features \
		-p chomp-jury -p chomp-review -p chomp-site -p chomp-games

# Wine reports no CPU time, which the skipped tests need.
test-windows: ## Run the judge's tests under Wine, and type-check for macOS (needs MinGW and Wine)
	.ci/cross-lint $(WINDOWS) check --workspace --bins
	.ci/with-wine .ci/cross-lint $(WINDOWS) test -p chomp-judge --lib --test cli -- \
		--skip accounting:: --skip hangs_floods_or_forks --skip its_own_time_limit
	.ci/cross-lint aarch64-apple-darwin check --workspace --bins --tests

test-scripts: ## Lint the scripts and the workflow (needs shellcheck, ruff, mypy and actionlint)
	git grep -lzE '^#!/(bin/|usr/bin/env )(ba)?sh' | xargs -0 shellcheck
	ruff check scripts
	mypy --strict scripts/*.py
	actionlint .github/workflows/*.yml

test-install: ## Install the last commit from git and from its packages, and use it
	.ci/test-install

test-dist: dist ## Unpack both archives and score 100 with each (needs Wine)
	.ci/with-wine .ci/test-dist target/dist

fuzz: generator ## Fuzz each parser (needs a C++ compiler)
	fuzz/run

test-fuzz: generator ## The same for a few seconds each, with a fixed seed
	fuzz/run 3 -seed=1 -verbosity=0 -print_funcs=0

programs:
	$(BUILD)

# Only this program: chomp-spy refuses to build without good tables, and this one makes them.
generator:
	$(BUILD) --bin chomp-generator

judge:
	$(BUILD) --bin chomp-judge

single-file: generator
	@mkdir -p $(SUBMIT) && rm -f $(SUBMIT)/solution.rs $(SUBMIT)/solution
	$(GENERATOR) bundle --limit "$(LIMIT)" --out $(SUBMIT)/solution.rs
	cd $(SUBMIT) && rustc -O solution.rs

single-file-cpp: generator
	@mkdir -p $(SUBMIT) && rm -f $(SUBMIT)/solution.cpp $(SUBMIT)/solution-cpp
	$(GENERATOR) bundle --language cpp --limit "$(LIMIT)" --out $(SUBMIT)/solution.cpp
	cd $(SUBMIT) && $(CXX) -std=c++17 -O2 solution.cpp -o solution-cpp
