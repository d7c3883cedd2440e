//! Hands the tables in `data/` to the solution.
//!
//! The generator is built on the solution's library, so this script never fails for want of
//! tables. It records the problem, and only the `chomp-spy` binary refuses to compile.

use chomp_table_file::TableFile;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const TABLES: &str = "data/tables.bin";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rustc-check-cfg=cfg(unusable_tables, single_file)");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);

    let current = TableFile::load_current(Path::new(TABLES), Path::new("data/params.toml"));
    let (hash, section, file, problem) = match current {
        Ok(tables) => (tables.hash(), tables.run_time_section, fs::read(TABLES)?, String::new()),
        Err(problem) => {
            println!("cargo::rustc-cfg=unusable_tables");
            // A missing file makes every build look again: good tables may return with an old date.
            println!("cargo::rerun-if-changed={}", out.join("missing").display());
            (String::new(), Vec::new(), Vec::new(), problem.to_string().replace('\n', " "))
        }
    };
    println!("cargo::rustc-env=TABLES_HASH={hash}");
    println!("cargo::rustc-env=TABLES_PROBLEM={problem}");
    fs::write(out.join("run-time-section"), section)?;
    fs::write(out.join("tables.bin"), file)?;
    fs::write(out.join("released-sections"), released_sections().join(&b'\n'))?;
    Ok(())
}

fn released_sections() -> Vec<Vec<u8>> {
    let entries = fs::read_dir("data/released").into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "bin"));
    paths.sort();
    let load = |path: &PathBuf| {
        let tables = TableFile::load(path);
        tables
            .inspect_err(|_| {
                println!("cargo::warning=cannot read {}; restore it from git", path.display())
            })
            .ok()
    };
    paths.iter().filter_map(load).map(|tables| tables.run_time_section).collect()
}
