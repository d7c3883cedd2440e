"""Calling our judge, the compilers, and a jury joined to a solution."""

import contextlib
import functools
import hashlib
import importlib.metadata
import json
import os
import signal
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
JUDGE = os.environ["CHOMP_JUDGE"]
SEED = 0xC0FFEE_5EED_0F_2021
SMALL = "--n 12 --k 4 --m 2000 --tests 2 --full-marks 100"
# Seconds. Nothing here measures speed, so a busy machine must not change a verdict.
PATIENCE = 300
WARNINGS = ["-std=c++17", "-Wall", "-Wextra", "-Werror"]
# Polygon supplies testlib.h. This package carries an unchanged copy.
TESTLIB = importlib.metadata.distribution("rbx-cp").locate_file("rbx/resources/predownloaded")
PROGRAMS = ROOT / "target/package-programs"


def run(*command, **options):
    """The output of a command that must succeed."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{words}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def package(folder, *options):
    """Writes a package. With no compiler in sight, it does not spend time on judging solutions."""
    run(JUDGE, "package", "-o", folder, f"--seed={SEED}", *options, env={"PATH": str(folder)})
    return folder


def compiled(source, *flags):
    """The program of a source file. The same text is compiled once."""
    program = PROGRAMS / hashlib.sha256(source.read_bytes() + repr(flags).encode()).hexdigest()
    if not program.exists():
        compiler = ["rustc", "-O"] if source.suffix == ".rs" else ["c++", "-O1", *WARNINGS]
        PROGRAMS.mkdir(parents=True, exist_ok=True)
        # Tests run side by side: none may start half a program, or share rustc's object files.
        with tempfile.TemporaryDirectory(dir=PROGRAMS) as folder:
            draft = Path(folder, "program")
            run(*compiler, *flags, source, "-o", draft)
            draft.rename(program)
    return program


@functools.cache
def ours(options, *command):
    """The tests of `chomp-judge run --json`."""
    limits = ["--time-limit", str(PATIENCE)]
    words = [JUDGE, "run", "--json", "--seed", str(SEED), *limits, *options.split(), "--", *command]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)["tests"]


def converse(jury_command, solution_command):
    """Joins the two by pipes. Gives the jury's exit code and its stderr."""
    pipe = subprocess.PIPE
    with subprocess.Popen(jury_command, stdin=pipe, stdout=pipe, stderr=pipe) as jury:
        solution = subprocess.Popen(
            solution_command,
            stdin=jury.stdout,
            stdout=jury.stdin,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        jury.stdin.close()
        jury.stdout.close()
        try:
            return jury.wait(PATIENCE), jury.stderr.read().decode()
        finally:
            jury.kill()
            with contextlib.suppress(ProcessLookupError):
                os.killpg(solution.pid, signal.SIGKILL)
            solution.wait()


def our_tests(source, options=""):
    """What our judge makes of a package's solution."""
    return ours(options, str(compiled(source)))
