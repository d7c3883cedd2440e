//! `pipes`.

use std::process::{Child, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{Answer, Desk, TINY, then_solve, wait_until};

fn serve(desk: &Desk, options: &str) -> Child {
    let mut command = desk.judge(&format!("pipes {options}"));
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| desk.path("tmp/game.out").exists());
    judge
}

fn play(desk: &Desk, options: &str, script: &str) -> Answer {
    let judge = serve(desk, options);
    desk.command("sh").args(["-c", script]).status().unwrap();
    judge.wait_with_output().unwrap().into()
}

#[test]
fn it_plays_the_same_test_as_run_whichever_pipe_is_opened_first() {
    let desk = Desk::new();
    desk.run(&format!("{TINY} --tests 2 --out ."), &then_solve(""));
    for opening in
        ["exec <tmp/game.in; sleep 0.2; exec >tmp/game.out", "exec >tmp/game.out <tmp/game.in"]
    {
        let answer = play(&desk, &format!("{TINY} --test 2"), &then_solve(opening));
        assert!(answer.stdout.starts_with("Run 1 is over: 9 games, 9 lost"), "{answer:#?}");
        assert_eq!(desk.read("game.log"), desk.read("test-02.log"));
        assert_eq!(desk.read("game.secret"), desk.read("test-02.secret"));
        assert_eq!((answer.code, desk.count("tmp")), (Some(0), 0));
    }
}

#[test]
fn a_solution_that_leaves_is_noticed() {
    for (script, fault) in [
        (": <tmp/game.in", "WA in run 1, game 1, move 1: the output ended"),
        ("exec <tmp/game.in >tmp/game.out; read _; echo 9 9", "WA in run 1, game 1, move 3"),
    ] {
        let desk = Desk::new();
        assert_eq!(play(&desk, "", script).code, Some(1));
        assert!(desk.read("game.fault").starts_with(fault), "{script}");
    }
}

#[test]
fn ctrl_c_saves_the_moves_so_far_and_removes_the_pipes() {
    let desk = Desk::new();
    let judge = serve(&desk, TINY);
    let script = "exec <tmp/game.in >tmp/game.out; echo 2 1; head -n 4 >/dev/null; : >heard; cat";
    let mut solution = desk.command("sh").args(["-c", script]).spawn().unwrap();
    wait_until(|| desk.path("heard").exists());
    kill(Pid::from_raw(judge.id() as i32), Signal::SIGINT).unwrap();
    assert_eq!(judge.wait_with_output().unwrap().status.code(), None);
    solution.wait().unwrap();
    assert_eq!(desk.read("game.log"), "2\n2 1 9\n1\n2 1\n1 2\n");
    assert_eq!(desk.count("tmp"), 0);
}

#[test]
fn a_file_in_the_way_is_left_alone() {
    let desk = Desk::new();
    desk.write("tmp/game.out", "mine");
    desk.ask("pipes").assert_refused(2, "game.out is not a named pipe");
    assert_eq!((desk.read("tmp/game.out").as_str(), desk.count("tmp")), ("mine", 1));
}
