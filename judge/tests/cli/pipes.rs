//! `pipes`.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::puppet::{self, system};
use crate::support::{Answer, Desk, TINY, then_solve, wait_until};

const FOLDER: &str = if cfg!(windows) { r"\\.\pipe\" } else { "tmp/" };

/// A judge that waits for a solution.
struct Server {
    judge: Child,
    /// What it said before it began to wait.
    notes: String,
    _stderr: BufReader<ChildStderr>,
    _turn: MutexGuard<'static, ()>,
}

fn serve(desk: &Desk, options: &str) -> Server {
    // Windows has one pair of these pipes for the whole machine.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut command = desk.judge(&format!("pipes {options}"));
    let mut judge = system::spawn_for_ctrl_c(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    let (mut stderr, mut notes) = (BufReader::new(judge.stderr.take().unwrap()), String::new());
    while !notes.contains("Waiting") {
        assert!(stderr.read_line(&mut notes).unwrap() > 0, "{notes}");
    }
    Server { judge, notes, _stderr: stderr, _turn }
}

/// In the script, `<` opens the input and `>` the output.
fn solution(desk: &Desk, script: &str) -> Command {
    let script = script.replace('<', &format!("open-input {FOLDER}game.in"));
    let mut command = desk.command(puppet::program());
    command.arg(puppet::FLAG).arg(script.replace('>', &format!("open-output {FOLDER}game.out")));
    command
}

fn play(server: Server, desk: &Desk, script: &str) -> Answer {
    solution(desk, script).output().unwrap();
    server.judge.wait_with_output().unwrap().into()
}

#[test]
fn it_plays_the_same_test_as_run_whichever_pipe_is_opened_first() {
    let desk = Desk::new();
    desk.run(&format!("{TINY} --tests 2 --out ."), &then_solve(""));
    for opening in ["<; sleep 0.2; >", ">; sleep 0.2; <"] {
        let answer = play(serve(&desk, &format!("{TINY} --test 2")), &desk, &then_solve(opening));
        assert!(answer.stdout.starts_with("Run 1 is over: 9 games, 9 lost"), "{answer:#?}");
        assert_eq!(desk.read("game.log"), desk.read("test-02.log"));
        assert_eq!(desk.read("game.secret"), desk.read("test-02.secret"));
        assert_eq!((answer.code, desk.count("tmp")), (Some(0), 0));
    }
}

#[test]
fn a_solution_that_leaves_is_noticed() {
    let silent = "WA in run 1, game 1, move 1: nothing was printed";
    for (script, fault) in [
        ("<", silent),
        ("<; read 3; sleep 0.2", silent),
        ("<; >; read 3; crash", silent),
        ("<; read 3; >; echo 9 9", "WA in run 1, game 1, move 3"),
    ] {
        let desk = Desk::new();
        assert_eq!(play(serve(&desk, ""), &desk, script).code, Some(1));
        assert!(desk.read("game.fault").starts_with(fault), "{script}");
    }
}

#[test]
fn a_second_one_refuses_to_start_and_does_no_harm() {
    let desk = Desk::new();
    let first = serve(&desk, TINY);
    desk.ask("pipes").assert_refused(2, "another `pipes` is using");
    assert_eq!(play(first, &desk, &then_solve("<; >")).code, Some(0));
}

#[test]
fn it_says_when_its_pipes_are_not_where_the_jurys_are() {
    let desk = Desk::new();
    let server = serve(&desk, TINY);
    assert_eq!(
        server.notes.contains("the jury's pipes are in /tmp, and these are not"),
        cfg!(unix)
    );
    play(server, &desk, "<");
}

#[test]
fn ctrl_c_saves_the_moves_so_far_and_removes_the_pipes() {
    let desk = Desk::new();
    let mut server = serve(&desk, TINY);
    let script = "<; >; echo 2 1; read 4; mark heard; read-to-end";
    let mut solution = solution(&desk, script).spawn().unwrap();
    wait_until(|| desk.path("heard").exists());
    system::press_ctrl_c(&server.judge);
    assert!(system::died_of_ctrl_c(server.judge.wait().unwrap()));
    solution.wait().unwrap();
    assert_eq!(desk.read("game.log"), "2\n2 1 9\n1\n2 1\n1 2\n");
    assert_eq!(desk.count("tmp"), 0);
}

#[cfg(unix)]
#[test]
fn a_closed_terminal_is_as_ctrl_c() {
    use std::os::unix::process::ExitStatusExt;

    use nix::sys::signal::{SIGHUP, SigHandler, signal};

    // SAFETY: no handler is installed. The tests themselves may run under `nohup`.
    unsafe { signal(SIGHUP, SigHandler::SigDfl) }.unwrap();
    let desk = Desk::new();
    let mut server = serve(&desk, TINY);
    let script = "<; >; echo 2 1; read 4; mark heard; read-to-end";
    let mut solution = solution(&desk, script).spawn().unwrap();
    wait_until(|| desk.path("heard").exists());
    system::signal(server.judge.id(), SIGHUP);
    assert_eq!(server.judge.wait().unwrap().signal(), Some(SIGHUP as i32));
    solution.wait().unwrap();
    assert_eq!(desk.read("game.log"), "2\n2 1 9\n1\n2 1\n1 2\n");
    assert_eq!(desk.count("tmp"), 0);
}

#[test]
fn a_run_without_a_move_keeps_the_old_log() {
    let desk = Desk::new();
    desk.write("game.log", "an afternoon's work");
    assert!(play(serve(&desk, TINY), &desk, "<").stdout.contains("game.log is kept"));
    assert_eq!(desk.read("game.log"), "an afternoon's work");
    assert!(!desk.path("game.fault").exists());
}

#[test]
fn a_late_failure_to_save_still_gives_the_report_and_no_log_without_its_fault() {
    let desk = Desk::new();
    let server = serve(&desk, TINY);
    std::fs::create_dir(desk.path("game.fault")).unwrap();
    let answer = play(server, &desk, "<; read 3; >; echo 9 9");
    assert!(answer.stdout.starts_with("WA in run 1"), "{answer:#?}");
    assert_eq!((answer.code, desk.count("")), (Some(2), 2));
}

#[cfg(unix)]
#[test]
fn a_file_in_the_way_is_left_alone() {
    let desk = Desk::new();
    desk.write("tmp/game.out", "mine");
    desk.ask("pipes").assert_refused(2, "game.out is not a named pipe");
    assert_eq!((desk.read("tmp/game.out").as_str(), desk.count("tmp")), ("mine", 1));
}

#[cfg(windows)]
#[test]
fn there_is_no_other_folder_for_them() {
    Desk::new().ask("pipes --dir tmp").assert_refused(2, "Windows keeps all named pipes in");
}
