"""The testing tool against `chomp-judge run`."""

import pytest


def spy_then(spy, receiver=":"):
    return ("sh", "-c", f"read run; if [ $run = 1 ]; then {spy}; else {receiver}; fi")


def message(kit, m):
    kit.tool("--tests", "1", "--m", str(m), "--out", "heard", "true")
    return kit.read("heard/test-01.secret").strip()


def test_a_full_test_of_our_spy(kit, spy):
    assert kit.agree("--tests 1", spy)[0]["score"] == 10


@pytest.mark.parametrize(
    "options",
    [
        "--n 2 --k 1 --m 1 --tests 2",
        "--n 3 --k 9 --m 33 --test 77",
        f"--n 5 --k 3 --m 64 --tests 3 --seed {2**64 - 1}",
        f"--n 64 --k {2**64 - 1} --m 999 --tests 1 --seed {2**32}",
    ],
)
def test_a_seed_gives_the_same_games(kit, options):
    assert {test["verdict"] for test in kit.agree(options, kit.python, "starter.py")} == {"OK"}


def test_every_step_of_a_scaled_score(make_kit):
    kit, seen = make_kit("--full-marks", "33.3"), set()
    cases = [(1, 30), (1, 0), (1, 1), *((m, 1) for m in (5, 15, 20, 26, 29, 31, 33, 34))]
    judge = kit.judge
    kit.judge = lambda run, *words: judge(run, "--full-marks", "33.3", *words)
    for m, games in cases:
        command = spy_then("echo 1 1; " * games + "echo 0", f"echo {message(kit, m)}")
        seen.add(int(kit.agree(f"--tests 1 --n 4 --k 2 --m {m}", *command)[0]["score"]))
    assert seen == set(range(11))


@pytest.mark.parametrize(("m", "verdict"), [(70, "OK"), (71, "WA")])
def test_games_must_be_able_to_hold_the_message(kit, m, verdict):
    command = spy_then("echo 1 1; echo 1 1; echo 0", f"echo {message(kit, m)}")
    assert kit.agree(f"--tests 1 --k 1 --m {m}", *command)[0]["verdict"] == verdict


@pytest.mark.parametrize(
    ("verdict", "spy"),
    [
        ("WA", ":"),
        ("RE", "kill -SEGV $$"),
        ("RE", "echo 1 1; exit 3"),
        ("RE", "printf '32 3'; exit 3"),
        ("RE", "echo 0; exit 3"),
        ("WA", "echo 2 2; echo 3 3; exit 3"),
        ("WA", "echo 5 5; echo 0"),
        ("WA", "echo 1 1; echo 31 31; echo 0"),
        ("WA", "printf '32 3'"),
        ("WA", "printf '1 1\\r0\\n'"),
        ("WA", "printf '1\\v1\\n0\\n'"),
        ("WA", "printf '\\357\\273\\2770\\n'"),
        ("WA", "printf '%1025s\\n' 0"),
        ("WA", "echo 0; echo 0"),
        ("WA", "echo 99 99; sleep 1000"),
        ("WA", "yes"),
        ("WA", "cat /dev/zero"),
        ("WA", "sleep 1000 & echo 1 1"),
        *(("WA", f"echo '{line}'") for line in ["33 1", "0 0", "1 1 1", "+1 1", "1_0 1", "١ ١"]),
    ],
)
def test_a_broken_run_1(kit, verdict, spy):
    # The message is longer than a pipe's buffer, and none of these reads it.
    assert kit.agree("--tests 1", *spy_then(spy))[0]["verdict"] == verdict


@pytest.mark.parametrize(
    "spy",
    [
        "printf 0",
        "printf '%1024s\\n' 00",
        "printf '\\n \\t001\\f \\r1 \\r\\n\\r\\n0\\r\\n\\n'",
        "echo 1 1; read _; read _; read _; echo 0",
        "echo 0; cat > /dev/null",
        "head -c 3000000 /dev/zero >&2; echo 0",
    ],
)
def test_an_odd_but_lawful_run_1(kit, spy):
    command = spy_then(spy, f"echo {message(kit, 9)}")
    assert kit.agree("--tests 1 --n 3 --k 2 --m 9", *command)[0]["verdict"] == "OK"


@pytest.mark.parametrize(
    ("verdict", "receiver"),
    [
        ("OK", "printf $M"),
        ("OK", "printf '\\n %s \\r\\n\\n' $M; cat > /dev/null"),
        ("WA", ":"),
        ("WA", "echo ${M}0"),
        ("WA", "echo $M | tr 01 10"),
        ("WA", "echo $M | sed 's/./& /'"),
        ("WA", "yes $M"),
        ("RE", "echo $M; exit 3"),
    ],
)
def test_run_2(kit, verdict, receiver):
    # Both the log and the message are longer than a pipe's buffer.
    spy = "exec <&-; yes '1 1' | head -n 20000; echo 0"
    command = spy_then(spy, f"M={message(kit, 70_000)}; {receiver}")
    assert kit.agree("--tests 1 --n 5 --k 1 --m 70000", *command)[0]["verdict"] == verdict


def test_a_file_in_the_working_folder_does_not_reach_run_2(kit):
    command = spy_then("read _; read m; echo $m > note; echo 0", "cat note")
    assert kit.agree("--tests 1 --m 9", *command)[0]["verdict"] == "RE"


def test_a_missing_flush_is_caught_whatever_the_environment(kit, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    (kit.folder / "slack.py").write_text(kit.read("starter.py").replace(", flush=True", ""))
    # input() would flush for it.
    source = "import sys\ninput = sys.stdin.readline\n" + kit.read("slack.py")
    (kit.folder / "slack.py").write_text(source)
    assert (
        kit.agree("--tests 1 --m 9 --time-limit 0.5", kit.python, "slack.py")[0]["verdict"] == "IL"
    )


def test_a_busy_loop_after_the_last_move(kit):
    command = spy_then("echo 0", f"echo {message(kit, 9)}; while :; do :; done")
    assert kit.agree("--tests 1 --m 9 --time-limit 0.05", *command)[0]["verdict"] == "TL"


def test_too_much_memory(kit):
    hog = "import time; hoard = b'x' * (1100 << 20); time.sleep(1000)"
    assert kit.agree("--tests 1", kit.python, "-c", hog)[0]["verdict"] == "ML"


@pytest.mark.parametrize(
    ("spy", "receiver", "cause"),
    [
        (":", ":", "nothing was printed"),
        ("echo 1 1", ":", "the output ended without the final `0`"),
        ("echo 0", ":", "nothing was printed"),
        ("echo 0", "echo 1 0 1", "has spaces in it"),
        ("echo 0", "yes 1 | head -n 2000 | xargs", "has spaces in it"),
        ("echo 0", "echo 10x", "found `x` at character 3"),
        ('yes "$(printf %999s)"', ":", "over the limit of 16 MiB"),
        ("head -c 20000000 /dev/zero | tee a > b; sleep 1000", ":", "over 32 MiB of files"),
    ],
)
def test_a_fault_is_told_in_the_judges_words(kit, spy, receiver, cause):
    kit.agree("--tests 1 --m 9", *spy_then(spy, receiver))
    ours, theirs = (kit.read(f"{side}/test-01.fault").split("\n")[0] for side in ("ours", "theirs"))
    assert cause in ours and ours == theirs
