//! Table files and parameter files, sound and otherwise.

use chomp_table_file::{Fault, Params, Position, TableFile, Weights};
use flate2::{Compression, write::GzEncoder};
use std::fs;
use std::io::Write;

fn tables() -> TableFile {
    let poison = Position {
        heights: vec![1],
        winning_moves: 0,
        bot_moves: 1,
        spy_to_move: None,
        bot_to_move: Some(0.0),
    };
    let weights =
        Weights { curve: vec![-1, 300], windows: vec![2], locations: vec![3], shape: vec![4] };
    TableFile {
        params: Params::DEFAULT,
        endgame: vec![poison],
        weights,
        run_time_section: b"abc".to_vec(),
    }
}

fn file_with_payload(payload: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(payload).unwrap();
    let body = gzip.finish().unwrap();
    [&b"CHOMPSPY\x01\0\0\0"[..], &(body.len() as u32).to_le_bytes(), &body].concat()
}

fn fault(bytes: &[u8]) -> Fault {
    TableFile::from_bytes(bytes).unwrap_err()
}

#[test]
fn the_documented_layout_is_read() {
    let payload = b"\x20\x08\x1b\x01\x01\x01\0\x01\0\x01\0\0\0\0\x02\x01\xfb\x58\x02\x01\x04\x01\x06\x01\x08\x03abc";
    assert_eq!(TableFile::from_bytes(&file_with_payload(payload)).unwrap(), tables());
}

#[test]
fn the_released_tables_keep_their_hash() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/released/n32-k8.bin");
    assert_eq!(TableFile::load(path.as_ref()).unwrap().hash(), "a579b2a42bfd37e9");
}

#[test]
fn every_cut_is_called_truncated() {
    let bytes = tables().to_bytes();
    for length in 0..bytes.len() {
        assert!(matches!(fault(&bytes[..length]), Fault::Truncated(found) if found == length));
    }
}

#[test]
fn no_flipped_bit_is_misread() {
    let bytes = tables().to_bytes();
    for bit in 0..bytes.len() * 8 {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(
            TableFile::from_bytes(&damaged).ok().is_none_or(|found| found == tables()),
            "bit {bit}"
        );
    }
}

#[test]
fn each_kind_of_bad_file_has_its_own_fault() {
    let bytes = tables().to_bytes();
    assert!(matches!(fault(b"\x89PNG\r\n\x1a\n and so on"), Fault::Foreign));
    assert!(matches!(fault(b"CHOMPSPY\x02\0\0\0"), Fault::Newer(2)));
    assert!(matches!(fault(&[&bytes[..], b"!"].concat()), Fault::Corrupt(_)));
    assert!(matches!(fault(&[&bytes[..], &vec![0; 17 << 20]].concat()), Fault::Oversized(_)));
    assert!(matches!(fault(&file_with_payload(&vec![0; 17 << 20])), Fault::Oversized(_)));
    // A list that claims 2^64 - 1 positions.
    assert!(matches!(
        fault(&file_with_payload(b"\x20\x08\x1b\xfd\xff\xff\xff\xff\xff\xff\xff\xff")),
        Fault::Corrupt(_)
    ));
    let out_of_range = TableFile { params: Params { n: 65, ..Params::DEFAULT }, ..tables() };
    assert!(fault(&out_of_range.to_bytes()).to_string().contains("n is 65"));
}

#[test]
fn nothing_may_follow_the_gzip_stream() {
    let whole = tables().to_bytes();
    for extra in [&[0][..], b"junk", &whole[16..]] {
        let body = [&whole[16..], extra].concat();
        let bytes = [&whole[..12], &(body.len() as u32).to_le_bytes(), &body].concat();
        assert!(fault(&bytes).to_string().contains("goes on past its gzip stream"));
    }
}

#[test]
fn missing_and_stale_tables_ask_for_make_tables() {
    let folder = tempfile::tempdir().unwrap();
    let (path, params) = (folder.path().join("tables.bin"), folder.path().join("params.toml"));
    fs::write(&params, "n = 32\nk = 8\nendgame_cells = 27").unwrap();
    assert!(matches!(TableFile::load_current(&path, &params).unwrap_err().fault, Fault::Missing));
    fs::write(&path, tables().to_bytes()).unwrap();
    assert_eq!(TableFile::load_current(&path, &params).unwrap(), tables());
    fs::write(&params, "n = 32\nk = 5\nendgame_cells = 27").unwrap();
    let error = TableFile::load_current(&path, &params).unwrap_err().to_string();
    assert!(
        error.ends_with("are now n = 32, k = 5, endgame_cells = 27; run `make tables`"),
        "{error}"
    );
}

#[test]
fn parameters_read_as_people_save_them_and_keep_their_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("params.toml");
    let text = "\u{feff}# side\r\nn = 32 # mine\r\n\r\n\tk=8\r\nendgame_cells = 27";
    for bytes in
        [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        fs::write(&path, bytes).unwrap();
        assert_eq!(Params::load(&path).unwrap(), Params::DEFAULT);
        let text = Params { n: 20, ..Params::DEFAULT }.put_into(&path).unwrap();
        assert!(text.starts_with("# side\nn = 20 # mine\n"));
    }
}

#[test]
fn bad_parameters_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("params.toml");
    for (text, wanted) in [
        ("n = 32\nk = 13\nendgame_cells = 27", "k is 13, but must be from 1 to 12"),
        ("n = 32\nK = 8\nendgame_cells = 27", "line 2: unknown field `K`"),
        ("n = 32\nk = 8\nendgame_cells = 2.5", "line 3: invalid type"),
        ("n = 32\nk = 8", "missing field `endgame_cells`"),
    ] {
        fs::write(&path, text).unwrap();
        let error = Params::load(&path).unwrap_err().to_string();
        assert!(error.contains("params.toml: ") && error.contains(wanted), "{error}");
    }
}
