use std::io;

use chomp_games::Digraph;
use chomp_games::games::hackenbush::{Tree, rival_root};
use chomp_games::input::{EdgeList, EdgeListFormat, Separator};
use chomp_games::lesson::Playable;
use rand::Rng;

use crate::input::{Trickle, assert_fault};
use crate::support::seeded;

fn read(text: &str) -> EdgeList {
    let list = EdgeList::read(text.as_bytes(), Default::default()).expect(text);
    assert_eq!(EdgeList::read(Trickle(text.as_bytes()), Default::default()).unwrap(), list);
    list
}

/// The edges, as `from>to` between bars.
fn edges(list: &EdgeList) -> String {
    let from = |(vertex, name)| {
        let successors = list.graph.successors(vertex).iter();
        successors.map(move |&to| format!("{name}>{}", list.names[to as usize]))
    };
    (0..).zip(&list.names).flat_map(from).collect::<Vec<_>>().join("|")
}

#[test]
fn every_layout_gives_the_same_edges() {
    for text in [
        "0 1\n1 b",
        "  0   1  \r\r1\u{a0}\tb\r",
        "# Directed graph; \"a, b\n# FromNodeId\tToNodeId\r\n0\t1\r\n1\tb\r\n",
        "% sym, unweighted\n0 1 % one; two\n\n1 b #\n",
        "\u{feff}source,target\n0,1\n,\n1,b,,\n",
        "Source;Target\n0;1\n1 ; b\n",
        "0;1 # first\n1 ; b\n",
        "Moves of my game\n\nsource,target\n0,1\n1,b",
        "Moves from 0 to b,,\nSaved,today,\n,,\nsource,target,\n0,1,\n1,b,",
        "sep=;\nsource;target\n0;1\n1;b",
        "#,source,target\n1,0,1\n2,1,b",
        ",source,target,edge weight\n0,0,1,\n1,1,b,2.5",
        ",,\n,0,,1\n,1,,b",
        "0 1\n1 b # from here to there",
        "0,1 # goes, from, to\n1,b",
        "Edge #\tfrom\tto\n1\t0\t1\n2\t1\tb",
        "# my game\n0 1 {}\n1 b {}",
        "# FromNodeId\tToNodeId\tSign\n0\t1\t-1\n1\tb\t1",
        "# from to\n0 1 #first\n1 b",
        "# source,target\n0,1\n# none\n1,b",
        "0 1 {}\n1 b {'weight': 3, 'colour': '#f00', 'kind': \"a;b\"}",
        "0,1,{'weight': 3, 'cost': 1}\n1,b,{}",
        "0 1 -2.5\n1 b 1e-05",
        "from;to;weight\n0;1;1,5\n1;b;2",
        "\"from\", \"to\"\n\"0\", \"1\"\n\"1\" , \"b\"",
        "target source\n1 0\nb 1",
        "source,target,note\n0,1,\"both doors, locked\"\n1,b,-",
        "label;from;to\nstairs;0;1\n;1;b",
        "Source,Target,Type,Label\n0,1,Directed,up\n1,b,Directed,",
        "source target directed\n0 1 1\n1 b 1",
        "Edges:,1\nsource,target,weight\n0,1,5\n1,b,5",
        "b is the goal\nsource target\n0 1\n1 b",
        "\"0\",\"1\" # a \"quote, left open\n1,b",
        "Откуда\tКуда\n0\t1\n1\tb",
    ] {
        let list = read(text);
        assert_eq!(list.names, ["0", "1", "b"], "{text:?}");
        assert_eq!(edges(&list), "0>1|1>b", "{text:?}");
    }
    let utf16: Vec<u8> = "\u{feff}я ты".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(edges(&EdgeList::read(&utf16[..], Default::default()).unwrap()), "я>ты");
}

#[test]
fn names_are_kept_as_text() {
    for (text, expected) in [
        ("9007199254740992 9007199254740993", "9007199254740992>9007199254740993"),
        ("10 1\n1 -1\n1 0.1", "10>1|1>-1|1>0.1"),
        ("from,to\nhall,Room #1\nRoom #1,5%", "hall>Room #1|Room #1>5%"),
        ("from,to\n#tag,b", "#tag>b"),
        ("\"a b\" \"c,\"\"d\"\"\"", "a b>c,\"d\""),
        ("from,to\nNew\u{a0}York,5\" disk", "New York>5\" disk"),
        ("\"#1\",\"a #2\"", "#1>a #2"),
        ("start,end", "start>end"),
        ("a b {}\nc d {}\nd e {}", "a>b|c>d|d>e"),
        ("a b 1.0\nc d 2.0", "a>b|c>d"),
        ("1 2 5\n2 3 7", "1>2|2>3"),
        ("3 2\n2 1\n1 0", "3>2|2>1|1>0"),
        ("1 2\n2 3\n3 4", "1>2|2>3|3>4"),
    ] {
        assert_eq!(edges(&read(text)), expected);
    }
}

/// Each text is refused on its line, and then read with the option that the error names.
#[test]
fn a_doubtful_list_is_refused_until_an_option_settles_it() {
    for (text, line, cause, option, expected) in [
        ("\"from\" \"to\"\n\"1\" \"a\" \"b\"", 2, "3 cells", "--columns 2,3", "a>b"),
        ("  source target\n0 1 2", 2, "but line 1 has 2", "--columns 2,3", "1>2"),
        ("a -> b", 1, "an arrow", "--columns 1,3", "a>b"),
        ("1 -> 2", 1, "an arrow", "--columns 1,3", "1>2"),
        ("--+ ---", 1, "a rule", "--columns 1,2", "--+>---"),
        ("a b c\nb d e", 1, "\"c\" in column 3 is no weight", "--columns 1,2", "a>b|b>d"),
        ("1 2 3\n2 4", 2, "2 cells, but line 1 has 3", "--columns 1,2", "1>2|2>4"),
        ("1,2,3\n2,4,", 2, "2 cells, but line 1 has 3", "--columns 1,2", "1>2|2>4"),
        ("Source,Target,Type\na,b,Undirected", 2, "which way", "--columns 1,2", "a>b"),
        ("from,to,direction\na,b,-1", 2, "which way", "--columns 2,1", "b>a"),
        ("from,way,to\na,<->,b", 2, "which way", "--columns 1,3", "a>b"),
        ("source,from,to\nbook,a,b", 2, "title of an edge's end", "--columns 2,3", "a>b"),
        ("a,b,\"two\n\n# lines\"\nb,c", 1, "no weight", "--columns 1,2", "a>b|b>c"),
        ("1,2.0\n2,3.0", 2, "number's spelling", "--exact-names", "1>2.0|2>3.0"),
        ("1000 1e3", 1, "number's spelling", "--exact-names", "1000>1e3"),
        ("\"1,000\" 01000", 1, "number's spelling", "--exact-names", "1,000>01000"),
        ("a Ёж\nёж a", 2, "letter case", "--exact-names", "a>Ёж|ёж>a"),
        ("a й\nи\u{306} a", 2, "accents are encoded", "--exact-names", "a>й|и\u{306}>a"),
        ("a E\u{301}\né a", 2, "accents are encoded", "--exact-names", "a>E\u{301}|é>a"),
        ("end,start\nb,a\nc,b", 1, "occur nowhere else", "--header", "b>a|c>b"),
        ("a b\nc d", 1, "occur nowhere else", "--no-header", "a>b|c>d"),
        ("source target\nsource a", 1, "also a vertex", "--header", "source>a"),
        ("from to\nto a", 1, "also a vertex", "--no-header", "from>to|to>a"),
        ("a b\nfrom to\nb c", 2, "\"b\", in it or above", "--no-header", "a>b|b>c|from>to"),
        ("a from\nfrom to", 2, "no edge follows", "--no-header", "a>from|from>to"),
        ("# from to\n1 2 3", 1, "may be a comment", "--header", "2>3"),
        ("# from to\n1 2 3", 1, "may be a comment", "--no-header", "1>2"),
        ("2 2 1\n1 2 0.5", 1, "count the rows", "--no-header", "2>2|1>2"),
        ("3 2\n1 2\n2 3", 1, "leave out --edges", "--no-header", "3>2|2>3|1>2"),
        ("\"1\" 1 2\n\"2\" 2 3", 1, "the row's name", "--columns 2,3", "1>2|2>3"),
        ("#,u,v\n1,1,2\n2,2,3", 1, "may be a comment", "--no-header", "1>1|2>2"),
        (",0,1\n0,0,2\n1,2,3", 2, "numbered rows", "--header", "0>2|2>3"),
        ("a;b;1,5", 1, "semicolons or at commas", "--separator semicolon", "a>b"),
        ("New York,Boston", 1, "commas or at spaces", "--separator comma", "New York>Boston"),
        ("(0,0) (0,1) {}", 1, "commas or at spaces", "--separator space", "(0,0)>(0,1)"),
        ("C C#", 1, "belong to a name", "--no-comments", "C>C#"),
        ("a,b\nb,Room #1", 2, "belong to a name", "--no-comments", "a>b|b>Room #1"),
    ] {
        let (name, value) = option.split_once(' ').unwrap_or((option, ""));
        let mut format = EdgeListFormat::default();
        assert_fault(EdgeList::read(text.as_bytes(), format), line, cause);
        assert_fault(EdgeList::read(text.as_bytes(), format), line, name);
        match (name, value) {
            ("--columns", _) => {
                format.columns = Some([0, 2].map(|at| usize::from(value.as_bytes()[at] - b'1')));
            }
            ("--exact-names", _) => format.exact_names = true,
            ("--no-comments", _) => format.no_comments = true,
            (_, "semicolon") => format.separator = Some(Separator::Semicolon),
            (_, "comma") => format.separator = Some(Separator::Comma),
            (_, "space") => format.separator = Some(Separator::Space),
            _ => format.header = Some(name == "--header"),
        }
        assert_eq!(edges(&EdgeList::read(text.as_bytes(), format).expect(text)), expected);
    }
}

#[test]
fn an_edge_above_a_header_is_never_dropped_as_a_title() {
    for above in ["x z", "x z 1", "x q 1", "q z {}", "x z by the stairs", "x q # a note"] {
        for rest in ["parent child\nx y\ny z", "parent child cost\nx y 1\ny z 1"] {
            let text = format!("{above}\n{rest}");
            assert_fault(EdgeList::read(text.as_bytes(), Default::default()), 2, "also a vertex");
        }
    }
}

#[test]
fn unknown_titles_over_numbered_rows_never_make_an_edge_or_hide_one() {
    let read = |titles: &str, header, columns| {
        let mut format = EdgeListFormat::default();
        (format.header, format.columns) = (header, columns);
        EdgeList::read(format!("{titles}\n1,1,4\n2,1,2\n3,2,3").as_bytes(), format)
    };
    for titles in ["#,u,v", "#id,u,v", "id,u,v", "# a,b,c\nid,u,v", ",0,1"] {
        assert_eq!(edges(&read(titles, Some(true), Some([1, 2])).unwrap()), "1>4|1>2|2>3");
    }
    assert_fault(read("#,u,v", Some(true), None), 1, "--columns");
    assert_fault(read("id,u,v", Some(true), None), 1, "--columns");
    assert_fault(read(",0,1", None, Some([1, 2])), 2, "--header or --no-header");
}

#[test]
fn a_rival_root_is_found_exactly_if_the_winner_depends_on_the_root() {
    for mut random in seeded(300) {
        let count = random.random_range(2..12);
        let links: Vec<_> = (1..count).map(|to| (random.random_range(0..to), to)).collect();
        let tree = Digraph::new(count, &links).unwrap();
        let winner = |root| Tree::new(&tree, root).unwrap().solve().unwrap().outcome;
        let expected = (1..count).find(|&root| winner(root) != winner(0));
        assert_eq!(rival_root(&tree).unwrap(), expected, "{links:?}");
    }
}

#[test]
fn a_bad_list_is_refused_with_its_line_and_cause() {
    let long_name = format!("a {}", "b".repeat(1001));
    for (text, line, cause) in [
        (&b""[..], 1, "no edge"),
        (b"source,target\n", 1, "no edge"),
        (b"a,b\r\n\r\nb c", 3, "column 2 is empty; the rows from line 1 on are split at commas"),
        (b"\nSource Target\n------ ------\na b", 3, "a rule"),
        (b"(0, 0) (0, 1) {}", 1, "commas or at spaces"),
        (b"%%MatrixMarket matrix\n3 3 2\n1 2\n2 3", 3, "2 cells, but line 2 has 3"),
        (b"c sample\np edge 3 2\ne 1 2", 2, "4 cells, but line 1 has 2"),
        (b"from,to\na,b\n# end", 3, "even a comment"),
        (b"a,b\n,c", 2, "column 1 is empty"),
        (b"a,b\nb,\"c\nc,d\n", 2, "never closed"),
        (b"a,\"b\nc\"", 1, "line break"),
        (b"a \x1b[2J", 1, "control character"),
        (b"# \xe0\na \xe0\xe1", 2, "save the file as UTF-8"),
        (b"a\0 \0b\0", 1, "zero byte"),
        (long_name.as_bytes(), 1, "longer than 1000"),
    ] {
        assert_fault(EdgeList::read(text, Default::default()), line, cause);
    }
    assert_fault(EdgeList::read(io::repeat(b'a'), Default::default()), 1, "longer than");
    assert_fault(EdgeList::read_tree(&b"a b\nb a\nb c"[..], Default::default()), 2, "a cycle");
    assert_fault(EdgeList::read_tree(&b"1 2\n3 4"[..], Default::default()), 2, "\"1\" and \"3\"");
}
