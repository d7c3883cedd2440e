//! The spy's input in either run: it answers in whole lines, or names the line at fault.

#![no_main]

use std::io;
use std::sync::LazyLock;

use chomp_spy::Tables;
use chomp_table_file::TableFile;

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let file = TableFile::from_bytes(include_bytes!("../../data/released/n32-k8.bin")).unwrap();
    Tables::unpack(&file.run_time_section).unwrap()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut output = Vec::new();
    match chomp_spy::run(&TABLES, input, &mut output, io::sink()) {
        Ok(()) => assert!(output.ends_with(b"\n")),
        Err(error) => {
            let message = error.to_string();
            assert!(message.starts_with("line "), "{message:?}");
            assert!(!message.contains(char::is_control), "{message:?}");
            assert!(output.is_empty() || output.ends_with(b"\n"));
        }
    }
});
