//! Files that fail, hang or never end.

use super::{PROGRAM, run};

#[track_caller]
fn assert_refused(source: &str, arguments: &str, causes: &[&str]) {
    let output = run(source, arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]), "{message}");
    assert!(causes.iter().all(|cause| message.contains(cause)), "{source}\n{message}");
}

#[test]
fn a_missing_python_is_named() {
    assert_refused(
        "",
        "1 --python no-such-python",
        &["Python 3.8", "no-such-python was not found"],
    );
    let output = super::run_with("", &["1", "--python", PROGRAM], "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("answered `error"), "{output:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_fault_is_given_with_its_line_and_position() {
    for (last_line, cause) in [
        ("yield 1 // 0", "ZeroDivisionError"),
        ("yield None", "not None"),
        ("yield n / 2", "1.5 is not a whole number"),
        ("yield (1, {2})", "not {2}"),
        ("yield {'sum': 'ab'}", "a split is"),
        ("yield {'sum': [1], 'name': 2}", "a split is"),
        ("yield input()", "there is no input"),
        ("raise SystemExit(0)", "ends the program"),
    ] {
        let source = format!("def moves(n):\n if n > 3: yield n - 1; return\n {last_line}");
        assert_refused(&source, "5", &["игра.py: line 3, in moves(3): ", cause, last_line]);
    }
    for (source, cause) in [
        (
            "def moves(n): pass",
            "line 1, in moves(5): `moves` must return a list or yield, not None",
        ),
        ("def moves(n): return 'ab'", "put one move in [ ]"),
        ("def moves(n):\n if n == 5: return [0, 1]\n yield 0", "yields and returns [0, 1]"),
        ("def moves(n):\n if n == 5: return 0\n yield 0", "moves(5): `moves` both yields"),
        ("def moves(a, b): return []", "each part of a position is one argument"),
        ("def moves(n): return moves(n)", "RecursionError"),
        ("\ndef moves(n)\n return []", "line 2: SyntaxError"),
        ("\n\nimport no_such_module", "line 3: ModuleNotFoundError"),
        ("def move(n): return []", "must define a function `moves`"),
        ("import os\ndef moves(n): os._exit(0)", "Python stopped"),
    ] {
        assert_refused(source, "5", &[cause]);
    }
    for position in ["5 None", "[5,None]"] {
        assert_refused("def moves(n, last): return []", position, &["not None"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_file_with_a_memory_is_refused() {
    for source in [
        "steps = map(int, '134')\ndef moves(n): return [n - k for k in steps if k <= n]",
        "def moves(n, all=[]):\n all += [n - k for k in (1, 3, 4) if k <= n]\n return all",
        "turn = [2, 3]\ndef moves(n):\n turn.reverse()\n return [n - k for k in (1, turn[0]) if k <= n]",
        "import functools\n@functools.lru_cache(None)\ndef steps(odd): yield from (1, 2 + odd)
def moves(n): return [n - k for k in steps(n % 2) if k <= n]",
    ] {
        for start in ["4", "7", "1e6"] {
            assert_refused(source, start, &["`moves` gave two answers for one position"]);
        }
    }
    let ending = "def moves(n): return []\ndef ending(n, all=['win', 'tie']): return all.pop()";
    assert_refused(ending, "0", &["line 2, in ending(0): `ending` gave two answers"]);
    let restored = "
def moves(*piles):
    piles, found = list(piles), []
    for i, old in enumerate(piles[:]):
        for piles[i] in range(old):
            found.append(piles)
        piles[i] = old
    return found";
    let copied_once =
        restored.replace("        for piles[i]", "        piles = piles[:]\n        for piles[i]");
    for source in [
        restored,
        &copied_once.replace("piles[i] = old", "piles = piles[:i] + [old] + piles[i + 1:]"),
    ] {
        assert_refused(source, "3 4 5", &["several moves are one list"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_float_that_may_be_rounded_is_refused() {
    let thirds = "def moves(n): return [n / 3] * (n > 1 and n % 3 == 0)";
    assert_refused(thirds, "450283905890997363", &["too large a float", "//"]);
    let rounds_back = "def moves(n): return [(2 * n - 2) / 2]";
    assert_refused(rounds_back, "2^60", &["too large a float"]);
}

#[test]
#[ignore = "needs Python"]
fn a_mixture_without_meaning_is_refused_with_its_cause() {
    let scores = "def moves(n): return [{'to': n - 1, 'points': 1}] * (n > 0)";
    let ends = |result| format!("\ndef ending(n): return {result}");
    let plain = "def moves(n): return range(n)".to_owned();
    assert_refused(&scores.replace("n - 1", "max(n - 1, 2)"), "5", &["can come back to `2`"]);
    assert_refused(scores, "5 --misere", &["--misere has no meaning"]);
    assert_refused(&(scores.to_owned() + &ends("'tie'")), "5", &["`ending` has no meaning"]);
    assert_refused(&(plain.clone() + &ends("'tie'")), "5 + 4", &["a sum ends when none"]);
    assert_refused(&(plain + &ends("'draw'")), "5", &["line 2, in ending(0)", "not 'draw'"]);
    assert_refused("def moves(n, player): return []", "5", &["write `*, player`"]);
    for points in ["0.5", "'1'", "None", "10**11"] {
        assert_refused(&scores.replace(": 1", &format!(": {points}")), "5", &["whole number"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_misread_word_is_named_with_what_to_type() {
    let stones = "def moves(n): return [n - 1] * (n > 0)";
    for (source, word, kind, advice) in [
        (stones, "1-10", "string", "type 1..10"),
        (stones, "5+4", "string", "5 + 4"),
        (stones, "1e301", "string", "in digits"),
        ("def moves(a, b): return []", "2,3", "string", "2 3"),
        ("def moves(row): return [row[1:]] * len(row)", "1111", "number", r#""'1111'""#),
    ] {
        assert_refused(source, word, &[&format!("The word {word} was read as a {kind}"), advice]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_game_without_end_outgrows_a_limit() {
    for (body, start, cause) in [
        ("return [n + 1]", "0", "over 2,000,000 positions"),
        ("return [n * 2]", "1", "10^300"),
        ("return [n + 'a']", "a", "over 10,000 characters"),
        ("return [[[n]]]", "0", "deep"),
        ("return iter(int, 1)", "5", "in moves(5)"),
    ] {
        assert_refused(&format!("def moves(n): {body}"), start, &[cause]);
    }
    assert_refused("def moves(n): return [n - 1] * (n > 0)", "500 --dot", &["at most 500"]);
}

#[test]
#[ignore = "needs Python"]
fn a_hang_is_given_with_its_line() {
    let sleeps = "import time\ndef moves(n):\n while True: time.sleep(1)";
    std::thread::scope(|scope| {
        scope.spawn(|| assert_refused(sleeps, "5", &["line 3, in moves(5): still running"]));
        if cfg!(unix) {
            let power = "def moves(n):\n return [9**9**9]";
            scope
                .spawn(move || assert_refused(power, "5", &["line 2, in moves(5): still running"]));
        }
        let sums = "def moves(n):\n print('so', 'far')\n sum(iter(int, 1))";
        assert_refused(sums, "5", &["so far", "line 3: one operation"]);
    });
}

#[cfg(target_os = "linux")]
fn wait_for<T>(mut found: impl FnMut() -> Option<T>) -> Option<T> {
    (0..1200).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(25));
        found()
    })
}

/// A process that has ended has no command line, even before it is reaped.
#[cfg(target_os = "linux")]
fn ends(pid: &str) -> bool {
    let path = format!("/proc/{}/cmdline", pid.trim());
    wait_for(|| std::fs::read(&path).unwrap_or_default().is_empty().then_some(())).is_some()
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn a_process_that_the_file_starts_ends_with_the_run() {
    let source =
        "import subprocess\nprint(subprocess.Popen(['sleep', '100']).pid)\ndef moves(n): return []";
    let printed = String::from_utf8(run(source, "0").stderr).unwrap();
    let pid: u32 = printed.lines().nth(1).unwrap().parse().unwrap();
    assert!(ends(&pid.to_string()));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn python_ends_when_the_program_is_killed() {
    // The first keeps making progress, and the second never lets another thread of Python run.
    for body in ["time.sleep(0.1); return [n + 1]", "sum(iter(int, 1))"] {
        let folder = tempfile::tempdir().unwrap();
        let source = format!(
            "import os, time\nopen('pid', 'w').write(f'{{os.getpid()}}\\n')\ndef moves(n): {body}"
        );
        std::fs::write(folder.path().join("game.py"), source).unwrap();
        let mut command = std::process::Command::new(PROGRAM);
        let mut program =
            command.current_dir(&folder).args(["rules", "game.py", "0"]).spawn().unwrap();
        let read_pid = || std::fs::read_to_string(folder.path().join("pid")).ok();
        let pid = wait_for(|| read_pid().filter(|pid| pid.ends_with('\n')));
        program.kill().unwrap();
        program.wait().unwrap();
        assert!(ends(&pid.unwrap()), "{body}");
    }
}
