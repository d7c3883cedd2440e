"""What only the testing tool does."""

import json
import signal
from pathlib import Path

import pytest


def test_run_2_gets_no_end_of_input(kit):
    script = "read run; if [ $run = 1 ]; then echo 0; else cat > /dev/null; echo 1; fi"
    done = kit.tool("--tests", "1", "--m", "1", "--time-limit", "0.2", "--", "sh", "-c", script)
    assert done.returncode == 1
    assert "IL in run 2" in done.stdout and "must not wait for the end" in done.stdout


def test_a_solution_that_never_stops_is_stopped(kit):
    script = "while :; do echo 1 1; sleep 0.5; done"
    done = kit.tool("--tests", "1", "--time-limit", "0.001", "--", "sh", "-c", script)
    assert done.returncode == 1 and "total: 0 / 10" in done.stdout


@pytest.mark.parametrize(
    ("request_", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
def test_an_interrupted_tool_leaves_no_process_and_no_folder(kit, request_, code):
    script = "echo $TMPDIR > scratch; sleep 1000 & echo $! > draft; mv draft pid; wait"
    with kit.start(kit.python, "testing_tool.py", "--cwd", ".", "sh", "-c", script) as tool:
        kit.wait_for((kit.folder / "pid").exists)
        tool.send_signal(request_)
        assert (tool.communicate()[1], tool.returncode) == ("", code)
    command_line = Path("/proc", kit.read("pid").strip(), "cmdline")
    kit.wait_for(lambda: not command_line.exists() or not command_line.read_bytes())
    kit.wait_for(lambda: not Path(kit.read("scratch").strip()).exists())


def test_a_test_that_cannot_be_written_leaves_the_old_one_whole(kit):
    def files():
        return {path.name: path.read_bytes() for path in kit.folder.glob("logs/*")}

    kit.tool("--tests", "1", "--m", "9", "--out", "logs", "--", "true")
    before = files()
    # As on a disk that fills up: there is room for the log, but not for the page.
    words = ["--tests", "1", "--m", "99", "--out", "logs", "--", kit.python, "starter.py"]
    done = kit.run(
        "sh", "-c", 'ulimit -f 20; exec "$@"', "sh", kit.python, "testing_tool.py", *words
    )
    assert done.returncode == 2 and "cannot write test-01 into logs" in done.stderr
    assert files() == before and "test-01.fault" in before


def test_a_pupils_files_are_not_taken_for_pythons_own(kit):
    for name in "random", "queue", "json", "signal", "threading", "argparse":
        (kit.folder / f"{name}.py").write_text("raise SystemExit('a solution of mine')")
    assert kit.tool("--tests", "1", "--m", "9", "--", kit.python, "starter.py").returncode == 0


@pytest.mark.parametrize("text", [b"1\n4 3 2\n10\n", b"\xef\xbb\xbf1\r\n\r\n4\t3 2 \r\n10"])
def test_a_test_from_a_file(kit, text):
    (kit.folder / "test.in").write_bytes(text)
    # As BAPCtools calls it: no `--`, and the folder stays.
    done = kit.tool("--out", "logs", "-f", "test.in", "sh", "-c", f"'{kit.python}' ./starter.py")
    assert done.returncode == 0, done
    assert kit.read("logs/test-01.secret") == "10\n"
    assert kit.read("logs/test-01.log").startswith("2\n4 3 2\n1\n3 4\n")


def test_the_page_and_the_judge_get_the_fault(kit):
    script = "echo '</script>\033[2J' >&2; echo 2 2; echo 3 3"
    done = kit.tool("--tests", "1", "--out", "logs", "--", "sh", "-c", script)
    assert "\033" not in done.stdout
    assert kit.read("logs/test-01.html").count("</script>") == kit.read("viewer.tmpl").count(
        "</script>"
    )
    data = kit.page_data("logs/test-01.html")
    assert data["moves"][0] == [2, 2] and len(data["moves"]) == 2
    assert data["fault"] == {
        "verdict": "WA",
        "run": 1,
        "game": 1,
        "move": 3,
        "cell": [3, 3],
        "cause": "`3 3` is already painted",
        "last_moves": "spy `2 2`, bot `{} {}`".format(*data["moves"][1]),
        "error": [],
        "stderr": ["</script>\\x1b[2J"],
    }
    assert data["verdict_name"]["ru"] == "Неверный ответ"
    assert kit.read("logs/test-01.fault") in kit.judge("check", "logs/test-01.log").stderr

    kit.tool("--tests", "1", "--m", "9", "--out", "logs", "--", kit.python, "starter.py")
    assert "fault" not in json.loads(kit.judge("check", "--json", "logs/test-01.log").stdout)
    assert not list(kit.folder.glob("logs/*.stderr"))


def test_a_folder_never_mixes_two_solutions(kit):
    kit.judge("run", "--tests", "3", "--out", "mix", "--", "true")
    (kit.folder / "mix/test-02.txt").write_text("my notes")
    done = kit.tool("--test", "1", "--m", "9", "--out", "mix", "--", kit.python, "starter.py")
    assert "earlier-1" in done.stdout
    left = {file.name for file in kit.folder.glob("mix/*")}
    assert left == {"earlier-1", "test-01.log", "test-01.secret", "test-01.html", "test-02.txt"}
    moved = {file.name for file in kit.folder.glob("mix/earlier-1/*")}
    endings = "log", "secret", "fault", "fault.json"
    assert moved == {f"test-0{test}.{ending}" for test in (2, 3) for ending in endings}


def test_an_error_above_a_long_trace_is_shown(kit):
    script = "(echo 'Exception in thread main: StackOverflowError'; seq 1000) >&2; exit 1"
    done = kit.tool("--tests", "1", "--out", "logs", "--", "sh", "-c", script)
    for report in done.stdout, kit.judge("check", "logs/test-01.log").stderr:
        assert "  ! Exception in thread main: StackOverflowError\n" in report


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--tests 1", "name the solution's command"),
        ("-- starter.cpp", "is a source file, not a program. Build it"),
        ("-- starter.py", "`-- python3 starter.py`"),
        ("-- ./solution", "no such program"),
        ("-- java Starter", "Add `-cp .`"),
        ("-- --tests 1 true", "options go before `--`"),
        ("--m 0 true", "m is 0"),
        ("--time-limit nan true", "--time-limit is nan"),
        ("--seed -1 true", "--seed is -1"),
        ("--out starter.py true", "starter.py"),
        ("--cwd absent true", "absent is not a folder"),
        ("-f absent true", "absent"),
        ("-f starter.py true", "three lines"),
    ],
)
def test_mistakes_are_not_the_solutions(kit, words, cause):
    (kit.folder / "Starter.class").touch()
    (kit.folder / "starter.py").chmod(0o755)  # As every file is on a Windows drive under WSL.
    done = kit.tool(*words.split())
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr


def test_a_script_is_a_program_and_its_options_are_explained(kit):
    script = kit.folder / "mine.py"
    script.write_text(f"#!{kit.python}\n" + kit.read("starter.py"))
    script.chmod(0o755)
    done = kit.tool("--tests", "1", "--m", "9", "--", "./mine.py", "--out=logs")
    assert done.returncode == 0 and "--out=logs is taken as a part" in done.stderr
