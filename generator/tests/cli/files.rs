//! What the commands may write over, and standard output.

use crate::support::{RELEASED, ROOT, assert_fails, generator, stderr, text};
use chomp_table_file::TableFile;
use std::fs;
use std::path::Path;
use tempfile::{TempDir, tempdir};

const CPP: &str = "bundle --tables RELEASED --language cpp --out";
const PARAMS: &str = "n = 5\nk = 2\nendgame_cells = 27\n";

/// With the C++ spy, and a Rust program that includes a file from outside `solution/`.
fn checkout() -> TempDir {
    let root = tempdir().unwrap();
    fs::create_dir_all(root.path().join("solution/cpp")).unwrap();
    fs::create_dir(root.path().join("data")).unwrap();
    for entry in fs::read_dir(format!("{ROOT}/solution/cpp")).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            fs::copy(entry.path(), root.path().join("solution/cpp").join(entry.file_name()))
                .unwrap();
        }
    }
    for (name, content) in [
        ("data/params.toml", PARAMS),
        ("book.txt", "a book"),
        ("solution/main.rs", "fn main() { include_str!(\"../book.txt\"); }"),
        ("solution/lib.rs", "mod coder;\n#[cfg(not(single_file))]\nmod bytes;"),
        ("solution/coder.rs", "// Coder"),
        ("solution/bytes.rs", "// Bytes"),
    ] {
        fs::write(root.path().join(name), content).unwrap();
    }
    root
}

#[test]
fn no_source_is_written_over_under_any_name() {
    let root = checkout();
    fs::hard_link(root.path().join("solution/cpp/coder.hpp"), root.path().join("link")).unwrap();
    for (language, name) in [
        ("rust", "solution/coder.rs"),
        ("rust", "solution/bytes.rs"),
        ("rust", "link"),
        ("rust", "book.txt"),
        ("cpp", "link"),
        ("cpp", "data/../solution/cpp/main.cpp"),
        ("cpp", "solution/coder.rs"),
        ("cpp", "data/params.toml"),
    ] {
        let before = fs::read(root.path().join(name)).unwrap();
        let words = format!("bundle --tables RELEASED --language {language} --out {name}");
        assert_fails(&root, &words, 2, "it is an input of this command");
        assert_eq!(fs::read(root.path().join(name)).unwrap(), before, "{name}");
    }
}

#[test]
fn the_cpp_file_comes_from_the_checkout_and_else_from_the_build() {
    let root = checkout();
    let (elsewhere, words) = (tempdir().unwrap(), format!("{CPP} -"));
    assert_eq!(text(&root, &words), text(&elsewhere, &words));

    let folder = root.path().join("solution/cpp");
    let coder = fs::read_to_string(folder.join("coder.hpp")).unwrap();
    fs::write(folder.join("coder.hpp"), coder + "#include \"mine.hpp\"\n").unwrap();
    assert_fails(&root, &words, 2, "mine.hpp");
    fs::write(folder.join("mine.hpp"), "\u{feff}int mine = 1;\r\n").unwrap();
    assert!(text(&root, &words).contains("\nint mine = 1;\n"));
}

#[test]
fn a_dash_is_standard_output_and_the_report_goes_to_standard_error() {
    let root = checkout();
    let run = |words: &str, report: &str| {
        let output = generator(&root, words);
        assert!(output.status.success() && stderr(&output).contains(report), "{}", stderr(&output));
        output.stdout
    };
    let tables = run("tables --out -", "Wrote standard output");
    assert_eq!(TableFile::from_bytes(&tables).unwrap().params.n, 5);
    assert!(run(&format!("{CPP} - --json"), "\"form\":").ends_with(b"}\n}\n"));
    let plot = run("evaluate --tables RELEASED --n 5 --games 4 --plot -", "Fitted tables");
    assert!(plot.starts_with(b"<svg") && plot.trim_ascii_end().ends_with(b"</svg>"));
    assert!(!root.path().join("-").exists());
}

#[test]
fn tables_and_parameters_change_together_or_not_at_all() {
    let root = checkout();
    let [tables, params] = ["data/tables.bin", "data/params.toml"].map(|it| root.path().join(it));
    fs::write(&tables, fs::read(RELEASED).unwrap()).unwrap();
    make_read_only(&params);
    let words = "tables --save-params --out data/tables.bin";
    assert_fails(&root, &format!("{words} --k 3"), 2, "params.toml: cannot write it");
    assert_eq!(fs::read(&tables).unwrap(), fs::read(RELEASED).unwrap());

    // The same parameters need no writing.
    text(&root, words);
    assert_eq!(TableFile::load_current(&tables, &params).unwrap().params.k, 2);
}

fn make_read_only(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}
