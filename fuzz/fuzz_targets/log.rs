//! The judge's log: it is read or refused, and alike as Windows would save it.

#![no_main]

use chomp_jury::log::Log;

/// The games and the losses, or the line at fault.
fn read(text: &[u8]) -> Result<(u64, u64), String> {
    match Log::read(text) {
        Ok(log) => {
            assert!(log.lost() <= log.games());
            Ok((log.games(), log.lost()))
        }
        Err(error) => {
            let message = error.to_string();
            assert!(!message.contains(|c: char| c.is_control() && c != '\t'), "{message:?}");
            Err(message.split_once(':').expect("an error names its line").0.to_owned())
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let result = read(input);

    if input.is_ascii() && !input.contains(&b'\r') {
        let text = format!("\u{feff}{}", String::from_utf8_lossy(input).replace('\n', "\r\n"));
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(&utf16), result);
    }
});
