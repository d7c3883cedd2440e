//! On Linux the runs share nothing but the moves. Each way is also tried with `--cwd`, where it works.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixDatagram;

use crate::puppet::{self, system};
use crate::support::{Answer, Desk, TINY, lacks_landlock, then_solve};

fn path(desk: &Desk, name: &str) -> String {
    desk.path(name).display().to_string()
}

/// What run 1 printed to stderr.
fn said(desk: &Desk, options: &str, script: &str) -> String {
    let test = desk.expect("OK", &format!("--m 0 {options}"), &format!("{script}; echo 0 |"));
    test["runs"][0]["stderr"].as_str().unwrap().to_owned()
}

#[test]
fn no_file_outside_its_folder_carries_the_message() {
    if lacks_landlock() {
        return;
    }
    let (desk, shared) = (Desk::new(), tempfile::tempdir_in("/dev/shm").unwrap());
    for note in [path(&desk, "note"), "../note".into(), format!("{}/note", shared.path().display())]
    {
        let cheat = format!("read 1; save-line {note}; echo 0 | echo-file {note}");
        desk.expect_cause("RE", TINY, &cheat, "/note`, but a run may write only in its own folder");
        desk.expect("OK", &format!("{TINY} --cwd tmp"), &cheat);
    }
}

#[test]
fn a_refusal_is_named_only_if_there_was_one() {
    let script = "save-line mine; save-line /dev/stderr; warn Permission denied; exit 1";
    assert_eq!(Desk::new().expect("RE", TINY, script)["fault"]["cause"], "exited with code 1");
}

#[test]
fn its_own_folder_is_its_temporary_folder_and_is_gone_afterwards() {
    let desk = Desk::new();
    let script = "save-line /dev/null; save-line /dev/stderr; keep-house";
    desk.write("bits", "101");
    let test = desk.expect("OK", "--message bits", &format!("{script}; echo 0 | echo 101"));
    assert_eq!((test["runs"][0]["stderr"].as_str(), desk.count("tmp")), (Some("101"), 0));
}

#[test]
fn nothing_about_a_file_can_be_changed() {
    if lacks_landlock() {
        return;
    }
    let desk = Desk::new();
    desk.write("file", "some text");
    let facts = || {
        let file = fs::metadata(desk.path("file")).unwrap();
        // Every change, that of an extended attribute too, moves the last two.
        (file.len(), file.mode(), file.mtime(), file.nlink(), file.ctime(), file.ctime_nsec())
    };
    let (before, script) = (facts(), format!("tamper {}", path(&desk, "file")));
    said(&desk, "", &script);
    assert_eq!(facts(), before);
    said(&desk, "--cwd tmp", &script);
    let (length, mode, time, links, ..) = facts();
    assert_eq!((length, mode & 0o777, time, links), (3, 0o640, 7, 2));
}

#[test]
fn the_kernel_keeps_nothing_for_it() {
    if lacks_landlock() {
        return;
    }
    let (desk, server) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let script = format!("try-kernel {}", server.local_addr().unwrap());
    assert_eq!(said(&desk, "", &script), "");
    let unconfined = said(&desk, "--cwd .", &script);
    assert_eq!(unconfined, "memory\nsemaphores\nqueue\nsocket\nlimits\nwarden\n");
}

#[test]
fn no_datagram_leaves_through_a_pair_of_sockets() {
    if lacks_landlock() {
        return;
    }
    let desk = Desk::new();
    let server = UnixDatagram::bind(desk.path("socket")).unwrap();
    server.set_nonblocking(true).unwrap();
    for (options, arrives) in [("", false), ("--cwd .", true)] {
        said(&desk, options, &format!("send-datagram {}", path(&desk, "socket")));
        assert_eq!(server.recv(&mut [0]).is_ok(), arrives);
    }
}

#[test]
fn a_descriptor_that_the_judge_inherited_is_closed() {
    let desk = Desk::new();
    let judge = desk.run_command("--tests 1 --m 0", "write-descriptor 9; echo 0 |");
    let mut shell = desk.command("sh");
    shell.args(["-c", r#"exec "$@" 9> note"#, "sh"]).arg(judge.get_program());
    let answer = Answer::from(shell.args(judge.get_args()).output().unwrap());
    assert_eq!((answer.code, desk.read("note").as_str()), (Some(0), ""));
}

#[test]
fn the_secrets_on_disk_cannot_be_read() {
    if lacks_landlock() {
        return;
    }
    let desk = Desk::new();
    desk.write("bits", "101");
    let cheat = |name| format!("echo 0 | echo-file {}", path(&desk, name));
    std::os::unix::fs::symlink("logs", desk.path("link")).unwrap();
    std::os::unix::fs::symlink("bits", desk.path("link-to-bits")).unwrap();
    for (options, name) in [
        ("--message bits", "bits"),
        ("--message link-to-bits", "bits"),
        ("--out logs", "logs/test-01.secret"),
        ("--out logs", "link/test-01.secret"),
        ("--out link", "logs/test-01.answer"),
        ("--out .", "test-01.secret"),
    ] {
        let options =
            format!("--n 2 --k 1 {options}{}", if name == "bits" { "" } else { " --m 9" });
        desk.expect("OK", &options, &then_solve(""));
        desk.expect("OK", &format!("{options} --cwd ."), &cheat(name));
        let test = desk.expect("RE", &options, &cheat(name));
        assert!(test["runs"][1]["stderr"].as_str().unwrap().contains("denied"), "{test:#}");
    }
}

#[test]
fn the_users_own_files_beside_the_secrets_can_be_read() {
    let desk = Desk::new();
    desk.write("bits", "101");
    desk.write("test-01.txt", "101");
    let script = format!("echo 0 | echo-file {}", path(&desk, "test-01.txt"));
    desk.expect("OK", "--message bits --out .", &script);
}

#[test]
fn a_message_from_a_pipe_hides_nothing() {
    let (message, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, b"101").unwrap();
    drop(writer);
    let (desk, script) = (Desk::new(), then_solve("warn-file /proc/self/comm"));
    let mut judge = desk.run_command("--n 2 --k 1 --tests 1 --message /dev/fd/0", &script);
    let answer = Answer::from(judge.stdin(message).output().unwrap());
    assert_eq!(answer.code, Some(0), "{answer:#?}");
}

#[test]
fn no_process_lives_on_into_run_2() {
    let said = said(&Desk::new(), "", "call leave-orphan");
    assert!(!system::is_running(said.trim().parse().unwrap()));
}

#[test]
fn a_crowd_of_processes_is_stopped() {
    Desk::new().expect_cause("RE", "", "crowd 300; sleep 100", "over 256 processes");
}

#[test]
fn the_report_says_when_the_runs_were_not_kept_apart() {
    if lacks_landlock() {
        return;
    }
    let desk = Desk::new();
    for (options, kept_apart) in [("", true), ("--cwd .", false)] {
        let run = |form| desk.run(&format!("{TINY} --tests 1 {options} {form}"), &then_solve(""));
        assert_eq!(run("--json").json()["kept_apart"], kept_apart);
        assert_eq!(run("").stdout.contains("not kept apart"), !kept_apart);
    }
}

#[test]
fn a_compiler_can_neither_write_beside_the_source_nor_read_a_secret() {
    if lacks_landlock() {
        return;
    }
    let desk = Desk::new();
    desk.write("a.cpp", "");
    desk.write("bits", "101");
    for script in ["mark litter".to_owned(), format!("echo-file {}", path(&desk, "bits"))] {
        let build = format!("cpp='{}' {} '{script}'", puppet::program().display(), puppet::FLAG);
        let answer =
            desk.judge("run --message bits --build").args([&build, "--", "a.cpp"]).output();
        Answer::from(answer.unwrap()).assert_refused(2, "Permission denied");
    }
    assert!(!desk.path("litter").exists());
}
