//! Each language with its real compiler: `make test-languages`.

use serde_json::Value;

use crate::support::{Answer, Desk};

/// Programs that say `0` in run 1 and `101` in run 2. For `CRASH`, see [`check`].
const CPP: &str = "#include <iostream>\n#include <vector>\nint main() { // шпион
    std::vector<int> run(1); std::cin >> run[0];
    CRASH
    std::cout << (run[0] == 1 ? 0 : 101) << std::endl;\n}\n";
const C: &str = "#include <math.h>\n#include <stdio.h>\nint main(void) { // шпион
    double run; scanf(\"%lf\", &run);
    CRASH
    puts(log(run) > 0 ? \"101\" : \"0\");\n}\n";
const PYTHON: &str = "run = input()  # шпион\nCRASH\nprint(0 if run == '1' else 101, flush=True)\n";
const JAVA: &str = "package school.ten; // шпион
class Helper { void main(int n) { } static int deep(int n) { return deep(n + 1) + 1; } }
public class Шпион { public static void main(String[] arguments) {
    int run = new java.util.Scanner(System.in).nextInt();
    CRASH
    System.out.println(run == 1 ? 0 : 101);\n} }\n";
const PASCAL: &str = "var run: integer; long: string; { шпион }\nbegin
    readln(run); long := stringofchar('0', 100000);
    CRASH
    writeln((run - 1) * (length(long) - 99899)); flush(output)\nend.\n";
const C_SHARP: &str = "class Spy { static void Main() { // шпион
    unsafe { int* nothing = null; }
    var run = System.Numerics.BigInteger.Parse(System.Console.ReadLine());
    CRASH
    System.Console.WriteLine(run == 1 ? 0 : 101);\n} }\n";
const RUST: &str = "#![allow(unused)]\nfn main() { // шпион
    let run = std::io::stdin().lines().next().unwrap().unwrap();
    CRASH
    println!(\"{}\", if run == \"1\" { 0 } else { 101 });\n}\n";

/// Each would change some verdict below, if a compiler or a run got it.
const HOSTS_VARIABLES: [(&str, &str); 7] = [
    ("LC_ALL", "C"),
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONOPTIMIZE", "1"),
    ("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"),
    ("_JAVA_OPTIONS", "-Xms2g"),
    ("JDK_JAVAC_OPTIONS", "--no-such-option"),
    ("MONO_ENV_OPTIONS", "--no-such-option"),
];

fn judge(name: &str, source: impl AsRef<[u8]>, options: &[&str]) -> Value {
    let desk = Desk::new();
    desk.write("bits", "101");
    desk.write(name, source);
    let mut command = desk.judge("run --json --tests 1 --message bits --time-limit 10");
    command.envs(HOSTS_VARIABLES).args(options).args(["--", name]);
    let report = Answer::from(command.output().unwrap()).json();
    assert_eq!((desk.count(""), desk.count("tmp")), (3, 0), "files were left behind");
    report
}

/// The source is accepted as Notepad saves it, gets CE with a stray bracket, and with the `crash`
/// gets RE and an error that has these words. The last two also try the table's trivial program.
fn check(extension: &str, source: &str, crash: &str, error: &[&str]) {
    let name = format!("-Иван Петров=1.{extension}");
    let saved = format!("\u{feff}{}", source.replace("CRASH", "").replace('\n', "\r\n"));
    let report = judge(&name, saved, &[]);
    assert_eq!(report["tests"][0]["verdict"], "OK", "{report:#}");

    let report = judge(&name, source.replace("CRASH", ")"), &[]);
    let (message, compiler) = compile_error(&report).split_once("The compiler is `").unwrap();
    let has_version = compiler.as_bytes().windows(2).any(|it| matches!(it, [b'.', b'0'..=b'9']));
    assert!(message.contains(&name) && has_version, "{report:#}");

    assert_crashes(&judge(&name, source.replace("CRASH", crash), &[]), error);
}

#[track_caller]
fn compile_error(report: &Value) -> &str {
    report["compile_error"].as_str().unwrap_or_else(|| panic!("{report:#}"))
}

#[track_caller]
fn assert_crashes(report: &Value, error: &[&str]) {
    let test = &report["tests"][0];
    let named = test["fault"]["error"].to_string();
    assert!(test["verdict"] == "RE" && error.iter().all(|it| named.contains(it)), "{report:#}");
    assert!(!test["fault"]["cause"].to_string().contains("--"), "a needless hint: {report:#}");
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    check("cpp", CPP, "run.at(7) = 1;", &["std::out_of_range"]);
    let sanitized = ["--build", "cpp=g++ -g -fsanitize=address {source} -o {program}"];
    let report = judge("a.cpp", CPP.replace("CRASH", "*(run.data() + 1) = 1;"), &sanitized);
    assert_crashes(&report, &["heap-buffer-overflow", ".cpp:5"]);
}

#[test]
#[ignore = "needs gcc"]
fn c() {
    check("c", C, "return 3;", &[]);
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "needs gcc with -m32"]
fn a_32_bit_program_is_confined_too() {
    let source = C.replace("CRASH", "if (socket(AF_UNIX, SOCK_STREAM, 0) >= 0) return 3;");
    let source = format!("#include <sys/socket.h>\n{source}");
    for (folder, verdict) in [(&[][..], "OK"), (&["--cwd", "."], "RE")] {
        let options = [&["--build", "c=gcc -m32 {source} -o {program} -lm"], folder].concat();
        let report = judge("a.c", &source, &options);
        assert_eq!(report["tests"][0]["verdict"], verdict, "{report:#}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs gcc"]
fn a_script_may_build_and_start_a_program_in_its_own_folder() {
    let source = C.replace("CRASH", "");
    let script = format!(
        "cat > a.c <<'END'\n{source}END\ngcc a.c -lm && cat a.out > b && chmod +x b && ./b\n"
    );
    let report = judge("a.py", script, &["--build", "py=", "--start", "py=sh {source}"]);
    assert_eq!(report["tests"][0]["verdict"], "OK", "{report:#}");
}

#[test]
#[ignore = "needs python3"]
fn python() {
    check("py", PYTHON, "assert not run, 'нет'", &["AssertionError: нет", "Петров=1.py", "line 2"]);
    let never_flushes = "import sys\nprint(32, 32)\nsys.stdin.read()\n";
    let fault = &judge("a.py", never_flushes, &["--wall-limit", "2"])["tests"][0]["fault"];
    assert!(fault["cause"].to_string().contains("nothing was flushed"), "{fault}");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    check("java", JAVA, "Helper.deep(0);", &["StackOverflowError", "Петров=1.java:2"]);
    // A comment in Windows-1251, and a class that is neither public nor called Main.
    let source = JAVA.replace("CRASH", "").replace("public class", "class");
    let report = judge("a.java", [b"// \xf8\xef\xe8\xee\xed\n", source.as_bytes()].concat(), &[]);
    assert_eq!(report["tests"][0]["verdict"], "OK", "{report:#}");
}

#[test]
#[ignore = "needs a JDK"]
fn a_fault_names_the_class_that_was_started_if_there_was_a_choice() {
    let main = "public static void main(String[] a) { }";
    let report = judge("a.java", format!("class Old {{ {main} }} class New {{ {main} }}"), &[]);
    let cause = report["tests"][0]["fault"]["cause"].to_string();
    assert!(cause.contains("started the class `Old`, but `New` has a `main` too"), "{report:#}");

    let hidden_main =
        JAVA.replace("CRASH", "").replace("public static void main(", "void main(int n, ");
    assert_crashes(&judge("a.java", hidden_main, &[]), &[]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs gcc"]
fn a_compile_error_names_the_rule_that_was_broken() {
    for (source, rule) in [
        ("char large[300 << 20] = {1};\nint main(void) {}", "the limit of 256 MB on a file"),
        (
            "#include \"stdio.h\"\n # include \"pch.h\"\n",
            "one file, so it cannot include \"pch.h\"",
        ),
    ] {
        let report = judge("a.c", source, &[]);
        assert!(compile_error(&report).contains(rule), "{report:#}");
    }
}

#[test]
#[ignore = "needs Free Pascal"]
fn pascal() {
    check("pas", PASCAL, "run := 1 div (run - 1);", &["Runtime error 200"]);
    let report = judge("a.pas", "begin var run := ReadInteger; end.", &[]);
    assert!(compile_error(&report).ends_with("and not PascalABC.NET."), "{report:#}");
}

#[test]
#[ignore = "needs Mono"]
fn c_sharp() {
    check("cs", C_SHARP, "int.Parse(\"x\");", &["FormatException"]);
}

#[test]
#[ignore = "runs rustc"]
fn rust() {
    check("rs", RUST, "run.parse::<bool>().unwrap();", &["ParseBoolError", ".rs:4"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_gets_ml_only_for_what_it_keeps() {
    for (code, verdict) in [
        ("int[] large = new int[190 << 20];", "OK"),
        (
            "int[][] few = new int[2400][]; for (int i = 0; i < 6000; i++) few[i % 2400] = new int[1 << 16];",
            "OK",
        ),
        (
            "java.util.List<int[]> all = new java.util.ArrayList<>(); while (run > 0) all.add(new int[1 << 16]);",
            "ML",
        ),
    ] {
        let report = judge("a.java", JAVA.replace("CRASH", code), &[]);
        assert_eq!(report["tests"][0]["verdict"], verdict, "{code}: {report:#}");
    }
}

#[test]
#[ignore = "needs python3"]
fn python_in_another_encoding_must_declare_it() {
    let source = b"# \xf8\xef\xe8\xee\xed\nprint(0 if input() == '1' else 101)\n";
    let message = judge("a.py", source, &[])["compile_error"].to_string();
    assert!(message.contains("a.py:1: this line is not UTF-8"), "{message}");
    let report = judge("a.py", [b"# coding: cp1251\n", &source[..]].concat(), &[]);
    assert_eq!(report["tests"][0]["verdict"], "OK", "{report:#}");
}

#[test]
#[ignore = "needs g++ and python3"]
fn files_beside_a_source_are_included_or_hinted_at() {
    let desk = Desk::new();
    desk.write("solution.cpp", "int main() { return 7; }");
    desk.write("wrap.cpp", "#include \"solution.cpp\"\n");
    desk.write("helper.py", "");
    desk.write("two.py", "import helper\n");
    for (source, words) in [("wrap.cpp", "exited with code 7"), ("two.py", " two.py`)")] {
        let answer = desk.ask(&format!("run --tests 1 --time-limit 10 -- {source}"));
        assert!(answer.stdout.contains(words), "{answer:#?}");
    }
}
