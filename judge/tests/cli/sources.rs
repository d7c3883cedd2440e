//! `run` with a source file. The puppet stands in for the tools of a language that the options add;
//! `languages` has the real ones.

use std::process::{Command, Stdio};

use crate::puppet::{self, system};
use crate::support::{Answer, Desk, TINY, wait_until};

const SOURCE: &str = "мои решения/Иван Петров=1.PUP";

fn desk() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("мои решения")).unwrap();
    desk.write(SOURCE, "text");
    desk
}

fn tool(extension: &str, rest: &str) -> String {
    format!("{extension}=\"{}\" {} {rest}", puppet::program().display(), puppet::FLAG)
}

fn command(desk: &Desk, options: &str, build: &str, start: &str) -> Command {
    let mut command = desk.judge(&format!("run {TINY} --wall-limit 120 {options}"));
    command.args(["--build", &tool("pup", build), "--start", &tool("pup", start), "--", SOURCE]);
    command
}

fn run(desk: &Desk, options: &str, build: &str) -> Answer {
    command(desk, options, build, "solve").output().unwrap().into()
}

#[test]
fn a_copy_is_built_and_its_folder_lasts_for_all_tests() {
    let desk = desk();
    desk.write(
        SOURCE,
        "\u{feff}text".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let start = "'warn-file {program}; warn-arguments; solve' -Xmx{memory}m";
    let mut command = command(&desk, "--tests 2 --json", "'copy {source} {program}'", start);
    let report = Answer::from(command.arg("extra").output().unwrap()).json();
    assert_eq!(report["score"], 2);
    assert_eq!(report["tests"][1]["runs"][1]["stderr"], "text\n-Xmx1024m\nextra\n");
    assert_eq!((desk.count("мои решения"), desk.count("tmp")), (1, 0));
}

#[test]
fn a_source_that_does_not_compile_gets_the_compilers_message() {
    let (desk, build) = (desk(), "'echo {source}:3: no; warn red\x1b; exit 1'");
    let compiler = puppet::program().display().to_string();
    let message = format!("Иван Петров=1.PUP:3: no\nred\\u{{1b}}\n\nThe compiler is `{compiler}`.");
    let answer = run(&desk, "", build);
    let end = format!("CE: the source does not compile\n\n{message}\n\ntotal: 0 / 100\n");
    assert!(answer.code == Some(1) && answer.stdout.ends_with(&end), "{answer:#?}");
    let report = run(&desk, "--json", build).json();
    assert_eq!(report["compile_error"], message);
    assert_eq!((&report["tests"][9]["verdict"], &report["score"]), (&"CE".into(), &0.into()));
}

#[test]
fn a_build_has_limits() {
    let desk = desk();
    for (options, build, cause) in [
        ("", "'flood error'", "the compiler printed over 4 MB"),
        ("", "'warn-lines 1000000'", "the compiler printed over 4 MB"),
        ("--build-time-limit 0.1", "spin", "the compiler failed: "),
        ("--build-time-limit 0.1", "'sleep 1000'", "the compiler failed: idle at the wall limit"),
        ("", "crash", system::CRASH),
    ] {
        let report = run(&desk, &format!("--json {options}"), build).json();
        let message = report["compile_error"].as_str().unwrap();
        assert!(message.contains(cause) && message.len() < 9000, "{build}: {message}");
    }
    desk.write(SOURCE, vec![b' '; 17 << 20]);
    assert!(run(&desk, "", "'exit 0'").stdout.contains("is over the limit of 16 MB"));
}

#[test]
fn a_compiler_that_makes_no_program_has_failed() {
    let desk = desk();
    let answer = Answer::from(command(&desk, "", "'exit 0'", "solve {program}").output().unwrap());
    assert!(answer.stdout.contains("the compiler made no program"), "{answer:#?}");
}

#[test]
fn a_missing_compiler_is_the_hosts_mistake() {
    let desk = Desk::new();
    for (name, install) in [
        ("a.cpp", "C++ needs `g++` or `clang++`, which was not found. Install "),
        ("a.c", "C needs `gcc`"),
        ("a.py", "Install Python 3"),
        ("a.java", "Install a JDK"),
        ("A.PAS", "Install Free Pascal"),
        ("a.cs", "Install Mono"),
        ("a.rs", "--build rs=COMMAND"),
    ] {
        desk.write(name, "");
        let mut command = desk.judge(&format!("run --out logs -- {name}"));
        let answer = Answer::from(command.env("PATH", desk.path("tmp")).output().unwrap());
        answer.assert_refused(2, install);
        assert!(answer.stdout.is_empty() && !desk.path("logs").exists());
    }
}

#[test]
fn a_mistake_in_an_option_is_named() {
    let desk = desk();
    desk.write("a.c", "");
    for (option, cause) in [
        ("--build gcc", "--build \"gcc\": expected EXT=COMMAND"),
        ("--build c='gcc", "a quote in the command is not closed"),
        ("--start c=", "the command is empty"),
        ("--time-limit-for 10", "expected EXT=SECONDS"),
        ("--time-limit-for python=10", "expected one of .cpp, .c, .py"),
        ("--time-limit-for py=0", "expected a number above 0"),
    ] {
        desk.ask(&format!("run {option} -- a.c")).assert_refused(2, cause);
    }
}

#[test]
fn tools_that_fail_on_any_source_give_no_verdict() {
    let desk = Desk::new();
    desk.write("a.py", "");
    for (build, start, cause) in [
        ("'echo Not found; exit 9'", "solve", "cannot build even a trivial program\nNot found"),
        ("'exit 0'", "'warn No VM; exit 1'", "cannot run even a trivial program\nNo VM"),
        ("'exit 0'", "'echo Warning; echo ok'", "it printed `Warning\nok` in place of `ok`"),
    ] {
        let mut command = desk.judge(&format!("run {TINY} --json --wall-limit 120"));
        command.args(["--build", &tool("py", build), "--start", &tool("py", start), "--", "a.py"]);
        let answer = Answer::from(command.output().unwrap());
        answer.assert_refused(2, "Python cannot be judged here: `");
        answer.assert_refused(2, cause);
        assert_eq!((&*answer.stdout, desk.count("tmp")), ("", 0));
    }
}

#[cfg(unix)]
#[test]
fn an_added_tool_that_cannot_be_started_gives_no_verdict() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    desk.write("a.pup", "");
    desk.write("tool", "#!/no/such/interpreter\n");
    std::fs::set_permissions(desk.path("tool"), PermissionsExt::from_mode(0o755)).unwrap();
    for option in ["--build", "--start"] {
        let answer = desk.ask(&format!("run {TINY} {option} pup=./tool -- a.pup"));
        answer.assert_refused(2, "cannot start `");
        assert_eq!(answer.stdout, "");
    }
}

#[test]
fn a_program_that_nothing_builds_is_the_hosts_mistake() {
    let desk = Desk::new();
    desk.write("a.pup", "");
    for option in ["--build pup=", "--start pup={program}"] {
        desk.ask(&format!("run {option} -- a.pup")).assert_refused(2, "--build gives no command");
    }
}

#[test]
fn a_language_may_have_its_own_time_limit() {
    let desk = desk();
    for options in ["--time-limit-for .Pup=0.1", "--time-limit 0.1 --time-limit-for py=100"] {
        let mut command = command(&desk, &format!("--tests 1 {options}"), "'exit 0'", "spin");
        let answer = Answer::from(command.output().unwrap());
        assert!(answer.stdout.contains("used over 0.1 s of CPU"), "{answer:#?}");
    }
}

#[test]
fn only_the_users_own_command_keeps_a_search_path() {
    let desk = desk();
    let script = "warn-variable PYTHONPATH; warn-variable _JAVA_OPTIONS; warn-variable PYTHONUTF8";
    let built = command(&desk, "--tests 1 --json", "'exit 0'", &format!("'{script}'"));
    let own = desk.run_command("--tests 1 --json", script);
    for (mut command, path) in [(built, "None"), (own, "Some(\"lib\")")] {
        command.envs([("PYTHONPATH", "lib"), ("_JAVA_OPTIONS", "-Xms2g"), ("PYTHONUTF8", "0")]);
        let report = Answer::from(command.output().unwrap()).json();
        assert_eq!(report["tests"][0]["runs"][0]["stderr"], format!("{path}\nNone\nSome(\"1\")\n"));
    }
}

#[test]
fn ctrl_c_ends_a_build_and_leaves_nothing() {
    let desk = desk();
    let mut command = command(&desk, "", "'copy {source} begun; sleep 1000'", "solve");
    let mut judge = system::spawn_for_ctrl_c(command.stdout(Stdio::null()).stderr(Stdio::null()));
    let folders = || desk.path("tmp").read_dir().unwrap().flatten();
    wait_until(|| folders().any(|folder| folder.path().join("begun").exists()));
    system::press_ctrl_c(&judge);
    assert!(system::died_of_ctrl_c(judge.wait().unwrap()));
    assert_eq!(desk.count("tmp"), 0);
}

#[cfg(unix)]
#[test]
fn a_script_that_can_be_started_is_not_built() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    for (text, code) in [("#!/bin/sh\necho 0\n", 1), ("#!/bin/sh\r\n", 2), ("print(0)\n", 2)] {
        desk.write("a.py", text);
        std::fs::set_permissions(desk.path("a.py"), PermissionsExt::from_mode(0o755)).unwrap();
        let answer = desk.ask("run --tests 1 --build py=no-such-python -- ./a.py");
        let is_built = answer.stderr.contains("Python needs `no-such-python`");
        assert_eq!((answer.code, is_built), (Some(code), code == 2), "{answer:#?}");
    }
}

#[test]
fn messages_and_traces_name_the_users_own_file() {
    let desk = desk();
    let report = run(&desk, "--json", "'echo my_solution.cpp in {source}; exit 1'").json();
    let message = report["compile_error"].as_str().unwrap();
    assert!(message.starts_with("my_solution.cpp in Иван Петров=1.PUP\n"), "{message}");
    let mut command =
        command(&desk, "--tests 1 --json", "'exit 0'", "'warn-arguments; exit 1' {source}");
    let report = Answer::from(command.output().unwrap()).json();
    assert_eq!(report["tests"][0]["runs"][0]["stderr"], "Иван Петров=1.PUP\n");
}
