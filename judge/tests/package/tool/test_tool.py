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


def test_a_flood_of_blank_lines(kit):
    done = kit.tool("--tests", "1", "--", "yes", " " * 1000)
    assert done.returncode == 1 and "over the limit of 16 MiB" in done.stdout


@pytest.mark.parametrize("request_", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_tool_leaves_no_process(kit, request_):
    script = "sleep 1000 & echo $! > draft; mv draft pid; wait"
    with kit.start(kit.python, "testing_tool.py", "--cwd", ".", "sh", "-c", script) as tool:
        kit.wait_for((kit.folder / "pid").exists)
        tool.send_signal(request_)
        assert (tool.communicate()[1], tool.returncode) == ("", 130)
    command_line = Path("/proc", kit.read("pid").strip(), "cmdline")
    kit.wait_for(lambda: not command_line.exists() or not command_line.read_bytes())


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
        "error": [],
        "stderr": ["</script>\\x1b[2J"],
    }
    assert "WA in run 1, game 1, move 3" in kit.judge("check", "logs/test-01.log").stderr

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
        ("-- starter.cpp", "Compile a source file first"),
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
    done = kit.tool(*words.split())
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr
