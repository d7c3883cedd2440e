//! Tests of `chomp-generator` as people run it. None depends on the parameters in `data/`.

mod bundle;
mod files;
mod reports;
mod support;
mod tables;
