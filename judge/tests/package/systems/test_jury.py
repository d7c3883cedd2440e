"""The packages' C++ jury against `chomp-judge run`."""

import random
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
import support
from support import compiled, converse, ours

SANITIZED = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS")
# Not a round number, so that no step of the score is one.
FULL_MARKS = 33.3


class Ruling(NamedTuple):
    score: float | None
    feedback: str
    log: str


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jury")
    return support.package(folder, "--format=kattis", "--m=1", f"--full-marks={FULL_MARKS}")


@pytest.fixture(scope="module")
def jury(package):
    return compiled(package / "output_validator/jury.cpp", *SANITIZED)


@pytest.fixture(scope="module")
def partial(package):
    return compiled(package / "submissions/partially_accepted/partial.cpp")


def theirs(jury, params, test, command):
    """Both runs, wired as the Kattis format says."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source, handover = folder / "input", folder / "nextpass.in"
        source.write_text("1\n{} {} {}\n{}\n".format(*params, test))
        log = ""
        code, stderr = converse([jury, source, "/dev/null", folder], command)
        if code == 42:
            log = handover.rename(source).read_text()
            code, stderr = converse([jury, source, "/dev/null", folder], command)
        assert (code, stderr) in [(42, ""), (43, "")]
        assert not handover.exists() and (folder / "score.txt").exists() == (code == 42)
        score = float((folder / "score.txt").read_text()) if code == 42 else None
        return Ruling(score, (folder / "judgemessage.txt").read_text(), log)


def agree(jury, params, command, tests=1, out=None):
    """Holds each test's verdict, score, place of fault and, with `out`, moves against ours."""
    options = "--n {} --k {} --m {}".format(*params) + f" --tests {tests} --full-marks {FULL_MARKS}"
    wanted = ours(options + (f" --out {out}" if out else ""), *command)
    for number, test in enumerate(wanted, 1):
        ruling = theirs(jury, params, number, command)
        if fault := test["fault"]:
            place = f", game {fault['game']}, move {fault['move']}" if "game" in fault else ""
            assert ruling.score is None
            assert re.match(
                f"run {fault['run']}{place}(, after the final `0`)?:", ruling.feedback
            ), fault
        else:
            assert ruling.score == pytest.approx(test["score"], abs=1e-9), ruling.feedback
        if out:
            moves = (out / f"test-{number:02}.log").read_text().splitlines()[3:]
            assert ruling.log.splitlines()[4:] == moves
    return wanted[0]["verdict"]


def spy_then(spy, receiver):
    return ("sh", "-c", f"read run; if [ $run = 1 ]; then {spy}; else {receiver}; fi")


def message(jury, m):
    """The message of test 1, as run 1 hears it."""
    with tempfile.NamedTemporaryFile("r") as heard:
        theirs(jury, (2, 1, m), 1, ["sh", "-c", f"head -n 3 > {heard.name}"])
        return heard.read().split()[-1]


@pytest.mark.parametrize(
    "params",
    [
        (2, 1, 1),
        (2, 4, 33),
        (3, 2, 100),
        (5, 3, 64),
        (8, 8, 300),
        (32, 8, 5000),
        (64, 2**64 - 1, 999),
    ],
)
def test_a_seed_gives_the_same_games_and_score(jury, partial, params, tmp_path):
    assert agree(jury, params, [str(partial)], tests=3, out=tmp_path) == "OK"


def test_every_step_of_the_score_and_the_point_for_winning(jury, tmp_path):
    seen = set()
    for m in [1, 2, 5, 15, 20, 26, 29, 31, 33, 34, 40]:
        for games in [0, 1, 2, 30]:
            spy = "echo 1 1; " * games + "echo 0"
            command = spy_then(spy, f"echo {message(jury, m)}")
            assert agree(jury, (4, 2, m), command) == "OK"
            seen.add(int(theirs(jury, (4, 2, m), 1, command).score))
    assert seen == set(range(11))


@pytest.mark.parametrize(("games", "most_bits"), [(0, 50), (1, 60), (2, 70), (30, 350)])
def test_games_must_be_able_to_hold_the_message(jury, games, most_bits):
    for m, verdict in (most_bits, "OK"), (most_bits + 1, "WA"):
        command = spy_then("echo 1 1; " * games + "echo 0", f"echo {message(jury, m)}")
        assert agree(jury, (32, 1, m), command) == verdict


BROKEN_SPIES = [
    ":",
    "kill -SEGV $$",
    "echo 2 2; echo 3 3",
    "echo 5 5; echo 0",
    "echo 1 1; echo 31 31; echo 0",
    "echo 1 1",
    "printf '32 3'",
    "printf '1 1\\r0\\n'",
    "printf '1\\v1\\n0\\n'",
    "printf '1 1\\0\\n0\\n'",
    "printf '\\357\\273\\2770\\n'",
    "printf '%1025s\\n' 0",
    "printf '%1025s\\n0\\n' ''",
    "echo 0; echo 0",
    "echo 0; printf '%1025s' ''",
    "echo 99 99; sleep 1000",
    "yes",
    "yes 0",
    "cat /dev/zero",
    "cat",
    *(
        f"echo '{line}'; echo 0"
        for line in [
            "33 1",
            "1 33",
            "0 0",
            "0 1",
            "1",
            "1 1 1",
            "-1 2",
            "+1 1",
            "-0",
            "1.0 1",
            "1,1",
            "1 1x",
            "0x1 1",
        ]
    ),
    *(f"echo {2**bits + 1} 1; echo 0" for bits in [8, 32, 64]),
]


@pytest.mark.parametrize("spy", BROKEN_SPIES)
def test_a_broken_run_1(jury, spy):
    # The message is longer than a pipe's buffer, and most of these never read it.
    assert agree(jury, (32, 8, 100_000), spy_then(spy, ":")) != "OK"


@pytest.mark.parametrize(
    "spy",
    [
        "printf 0",
        "echo 00",
        "printf '%1024s\\n' 0",
        "printf '\\n \\t001\\f \\r1 \\r\\n\\r\\n0\\r\\n\\n'",
        "echo 1 1; read _; read _; read _; echo 0",
        "echo 0; cat > /dev/null",
        "exec <&-; yes '1 1' | head -n 50000; echo 0",
    ],
)
def test_an_odd_but_lawful_run_1(jury, spy, tmp_path):
    command = spy_then(spy, f"echo {message(jury, 9)}")
    assert agree(jury, (3, 2, 9), command, out=tmp_path) == "OK"


@pytest.mark.parametrize(
    ("verdict", "receiver"),
    [
        ("OK", "printf $M"),
        ("OK", "printf '\\n %s \\r\\n\\n' $M"),
        ("OK", "cat > /dev/null; echo $M"),
        ("OK", "echo $M; cat > /dev/null"),
        ("OK", "printf '%1024s%s\\n' '' $M"),
        ("WA", "printf '%1025s%s\\n' '' $M"),
        ("WA", ":"),
        ("WA", "echo ${M}0"),
        ("WA", "echo ${M%?}"),
        ("WA", "echo $M | tr 01 10"),
        ("WA", "echo $M | sed 's/./& /'"),
        ("WA", "echo $M | fold"),
        ("WA", "yes $M"),
        ("WA", "cat /dev/zero"),
        ("RE", "exit 3"),
    ],
)
def test_run_2(jury, verdict, receiver):
    # Both the log and the message are longer than a pipe's buffer.
    spy = "exec <&-; yes '1 1' | head -n 20000; echo 0"
    command = spy_then(spy, f"M={message(jury, 70_000)}; {receiver}")
    assert agree(jury, (5, 1, 70_000), command) == verdict


def test_random_damage_to_a_good_run(jury, partial, tmp_path):
    params, tape = (5, 3, 20), tmp_path / "good"
    theirs(jury, params, 1, ["sh", "-c", f"{partial} | tee -a {tape}"])
    *moves, answer = tape.read_bytes().splitlines(keepends=True)
    chance, verdicts = random.Random(2021), set()
    for case in range(150):
        damaged = bytearray(b"".join(moves))
        place = chance.randrange(len(damaged))
        damaged[place : place + chance.randrange(3)] = chance.choices(
            b"0123456 \n\r\t-\xff", k=chance.randrange(3)
        )
        (tmp_path / str(case)).write_bytes(damaged)
        verdicts.add(
            agree(
                jury, params, spy_then(f"cat {tmp_path / str(case)}", f"printf '{answer.decode()}'")
            )
        )
    assert verdicts == {"OK", "WA"}


@pytest.mark.parametrize("line", ["", "1 1"])
def test_an_endless_flood_ends_within_200_mb(package, line):
    jury = compiled(package / "output_validator/jury.cpp")
    with tempfile.TemporaryDirectory() as folder:
        limited = ["sh", "-c", 'ulimit -v 200000; exec "$@"', "sh", jury]
        Path(folder, "input").write_text("1\n32 8 100000\n1\n")
        assert converse([*limited, f"{folder}/input", "/dev/null", folder], ["yes", line]) == (
            43,
            "",
        )
        assert "over its limit" in Path(folder, "judgemessage.txt").read_text()


def test_run_2_hears_the_log_and_nothing_else(jury, tmp_path):
    spy = "echo 1 1; echo 1 1; echo 0"
    ours(f"--tests 1 --m 9 --out {tmp_path}", *spy_then(spy, ":"))
    theirs(jury, (32, 8, 9), 1, spy_then(spy, f"cat > {tmp_path}/heard"))
    assert "2\n" + (tmp_path / "heard").read_text() == (tmp_path / "test-01.log").read_text()


@pytest.mark.parametrize(
    ("spy", "receiver"),
    [
        ("echo {}", ":"),
        ("echo 1 {}", ":"),
        ("echo 0; echo {}", ":"),
        ("echo 0", "echo {}"),
        ("echo 0", "echo x{}"),
    ],
)
def test_feedback_does_not_depend_on_the_bits_that_were_printed(jury, spy, receiver):
    right = message(jury, 16)
    wrong = [right[:place] + "10"[int(right[place])] + right[place + 1 :] for place in (0, 7, 15)]
    commands = [spy_then(spy.format(bits), receiver.format(bits)) for bits in wrong]
    assert len({theirs(jury, (4, 2, 16), 1, command).feedback for command in commands}) == 1


def test_a_file_that_is_no_test_is_the_judges_error(jury, tmp_path):
    for text in ["", "3\n2 1 1\n1\n", "1\n65 1 1\n1\n", "1\n2 1 -1\n1\n", "2\n2 1 1\n1\n"]:
        (tmp_path / "input").write_text(text)
        command = [jury, tmp_path / "input", "/dev/null", tmp_path]
        done = subprocess.run(command, input="0\n", capture_output=True, text=True, check=False)
        assert done.returncode == 1 and "not a test of this problem" in done.stderr
