//! `chomp-judge package` and `kit`, as far as they can be tested with Rust alone. The folders
//! `systems` and `tool` have the rest, which `make test-package` and `make test-kit` run.

mod contents;
mod kit;
mod refusals;
mod support;
mod trial;
