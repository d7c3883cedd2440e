use std::io::{self, Read};

use chomp_games::input::{
    EdgeList, Source, read_documents, read_graph, read_graph_pair, read_list, read_tree,
};
use chomp_games::{Digraph, Error};
use rand::Rng;

use crate::support::seeded;

const CLEAN: &str = "12 3\n1 2\n2 12\n1 3\n";

/// Hands out one byte at a time, as a slow pipe may.
pub struct Trickle<'b>(pub &'b [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

#[test]
fn a_graph_reads_the_same_however_it_was_saved() {
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let texts = [
        CLEAN.trim_end().to_owned(),
        CLEAN.replace('\n', "\r"),
        format!("\n \n{}", CLEAN.replace('\n', " \n\t\n\n")),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', ", "),
        CLEAN.replace(' ', ";").replace('\n', ";;\n;;\n"),
        "\"12\",\"3\"\n\"1\",\"2\"\n\"2\",\"12\"\n\"01\",\"+3\"\n".to_owned(),
        format!("# a, \"graph\n%\n{}# the end", CLEAN.replace('\n', " # 1 2\n")),
        CLEAN.replace('\n', "%1\r"),
        CLEAN.replace(' ', "\u{a0}").replace('\n', "\u{202f}\n\u{a0}\u{a0}\n\u{2007}"),
        marked.clone(),
    ];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    let expected = Digraph::new(12, &[(0, 1), (1, 11), (0, 2)]).unwrap();
    for bytes in texts.map(String::into_bytes).into_iter().chain(utf16) {
        assert_eq!(read_graph(&bytes[..], |_| {}).unwrap(), expected, "{bytes:?}");
        assert_eq!(read_graph(Trickle(&bytes), |_| {}).unwrap(), expected, "{bytes:?}");
    }
}

#[test]
fn two_joined_files_may_each_have_a_byte_order_mark() {
    let expected = read_graph(CLEAN.as_bytes(), |_| {}).unwrap();
    for start in ["\u{feff}", "\u{feff}\r\n", "\u{feff} "] {
        let joined = format!("{start}{CLEAN}").repeat(2);
        assert_eq!(read_graph_pair(joined.as_bytes(), |_| {}).unwrap()[1], expected, "{start:?}");
    }
}

#[track_caller]
pub fn assert_fault<T: std::fmt::Debug>(result: chomp_games::Result<T>, at: u64, because: &str) {
    match result {
        Err(Error::Input { line, cause }) if line == at && cause.contains(because) => {}
        other => panic!("expected {because:?} on line {at}, got {other:?}"),
    }
}

#[test]
fn a_bad_graph_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("", 1, "the file ends"),
        ("0 0", 1, "vertex count must be from 1 to 1000000, not 0"),
        ("1000001 0", 1, "vertex count must be from 1 to 1000000"),
        ("\n2 10000001", 2, "edge count must be from 0 to 10000000"),
        ("2 1\r\n\r\n0 1", 3, "a vertex must be from 1 to 2, not 0"),
        ("2 1\r\r1 3", 3, "not 3"),
        ("2 1\n-1 2", 2, "not -1"),
        ("2 1\n1 4294967297", 2, "not 4294967297"),
        ("2 1\n1 18446744073709551617", 2, "18446744073709551617 is out of range"),
        ("2 10000000\n1 2\n\n", 2, "ends after 1, short of the edge count of 10000000 on line 1"),
        ("2 1\n1 2\n2 1", 3, "one more than the edge count of 1 on line 1"),
        ("2 1\n1 +18446744073709551617", 2, "is out of range"),
        ("2 1\n1\u{feff}2", 2, "is not a whole number"),
        ("2 1\n1 # 2", 2, "too few numbers"),
        ("# c\n1 2\n2 3", 3, "line 2 was read as the counts of vertices (1) and edges (2)"),
        ("source,target", 1, "line 1 was read as the counts of vertices and edges"),
        ("2 1\n1\n2", 2, "too few numbers"),
        ("2 1\n1 2 5", 2, "too many numbers"),
        ("2 1\n1 2.0", 2, "\"2.0\" is not a whole number"),
        ("2 1\n1 2x", 2, "\"2x\" is not a whole number"),
        ("2 1\n1 -", 2, "\"-\" is not a whole number"),
        ("2\0 \x001\0", 1, "zero byte"),
    ] {
        assert_fault(read_graph(text.as_bytes(), |_| {}), line, cause);
        assert_fault(read_graph(Trickle(text.as_bytes()), |_| {}), line, cause);
    }
}

#[test]
fn the_other_readers_name_their_own_faults() {
    assert_fault(read_tree(&b"3 1\n1 2"[..]), 1, "tree with 3 vertices is 2, not 1");
    assert_fault(read_tree(&b"5 4\n1 2\n3 2\n1 3\n4 5"[..]), 4, "closes a cycle");
    assert_fault(read_graph_pair(&b"2 0\n"[..], |_| {}), 1, "the file ends");
    assert_fault(read_graph_pair(&b"4000 0\n4000 0\n"[..], |_| {}), 2, "16000000 pairs");
    assert_fault(
        read_graph_pair(&b"2 0\n1 2\n1 0"[..], |_| {}),
        3,
        "check the edge count of 0 on line 1",
    );
    assert_fault(
        read_documents(&b"2 0\n1 2\n0"[..], |_| {}),
        2,
        "check the edge count of 0 on line 1",
    );
    assert_fault(read_documents(&b"2 0\n2\n5 1\n4 2"[..], |_| {}), 4, "4 follows 5");
    assert_fault(read_documents(&b"2 0\n1000001"[..], |_| {}), 2, "signing count");
    assert_fault(read_list(&b"1\n1,500"[..], 0..=9999), 2, "without commas");
    assert_fault(read_list(&b"1\n\n10"[..], 0..=9), 3, "from 0 to 9, not 10");
    assert_fault(read_list("1\u{a0}500".as_bytes(), 0..=9999), 1, "not a whole number");
    assert_fault(read_list(&b" \n"[..], 0..=9), 1, "empty");
}

#[test]
fn lists_reach_their_limit_and_no_further() {
    assert_eq!(read_list(&b"\xef\xbb\xbf-3\t4\r\n\r\n5"[..], -9..=9).unwrap(), [-3, 4, 5]);
    assert_eq!(read_list("1 ".repeat(1_000_000).as_bytes(), 0..=1).unwrap().len(), 1_000_000);
    assert_fault(read_list("1\n".repeat(1_000_001).as_bytes(), 0..=1), 1_000_001, "at most");
}

#[test]
fn an_endless_word_is_refused_at_once() {
    assert_fault(read_graph(io::repeat(b'7'), |_| {}), 1, "longer than");
    assert_fault(read_graph(io::repeat(b'7').take(99), |_| {}), 1, "7… is out of range");
    assert_fault(read_graph(io::repeat(0), |_| {}), 1, "zero byte");
}

/// A terminal waits for more if it is asked again after Ctrl-D.
struct Terminal<'b>(Option<&'b [u8]>);

impl Read for Terminal<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.as_mut().expect("the input has ended").read(buffer)?;
        self.0.take_if(|_| count == 0 && !buffer.is_empty());
        Ok(count)
    }
}

#[test]
fn no_reader_asks_again_once_the_input_has_ended() {
    let typed = |text: &'static str| Terminal(Some(text.as_bytes()));
    assert_eq!(EdgeList::read(typed("a b\nb c\n"), Default::default()).unwrap().names.len(), 3);
    assert_eq!(read_graph(typed("2 1\r1 2\r"), |_| {}).unwrap().edge_count(), 1);
    assert_eq!(read_list(typed("7"), 0..=9).unwrap(), [7]);
    assert_fault(EdgeList::read(typed(""), Default::default()), 1, "no edge");
}

#[test]
fn a_graph_is_held_to_the_memory_that_its_source_allows() {
    let source = |bytes| Source::with_memory(CLEAN.as_bytes(), bytes);
    // 8 bytes for each of the 12 vertices, and 16 for each of the 3 edges.
    assert!(read_graph(source(144), |_| {}).is_ok());
    assert!(matches!(read_graph(source(143), |_| {}), Err(Error::TooLarge(_))));
    assert!(matches!(EdgeList::read(source(143), Default::default()), Err(Error::TooLarge(_))));
}

#[test]
fn a_damaged_file_gives_a_graph_or_a_fault_on_one_of_its_lines() {
    const ALPHABET: &[u8] = b"0123 \n\r#\xc2\xa0,-+.\"\0\xef\xbb\xbf\xff\xfe";
    for mut random in seeded(2000) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        for _ in 0..random.random_range(1..4) {
            let place = random.random_range(0..bytes.len());
            bytes[place] = ALPHABET[random.random_range(0..ALPHABET.len())];
        }
        let lines = bytes.split(|byte| b"\r\n".contains(byte)).count() as u64;
        let source = &bytes[..];
        let faults = [
            read_graph(source, |_| {}).err(),
            read_tree(source).err(),
            EdgeList::read(source, Default::default()).err(),
            EdgeList::read_tree(source, Default::default()).err(),
            read_graph_pair(source, |_| {}).err(),
            read_documents(source, |_| {}).err(),
        ];
        for fault in faults.into_iter().flatten() {
            assert!(matches!(fault, Error::Input { line, .. } if line <= lines), "{bytes:?}");
        }
    }
}
