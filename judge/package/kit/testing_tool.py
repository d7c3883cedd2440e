#!/usr/bin/env python3
"""Tests a solution to "A game with a secret meaning": plays both runs, and scores them.

  python3 testing_tool.py -- ./solution
  python3 testing_tool.py --tests 1 --m 2000 --out logs -- python3 starter.py

It needs Python 3.8 or later. On Windows, type `py -3` for `python3`. The exit code is 0 if every
test is OK, 1 if the solution is at fault, and 2 for any other mistake.
"""

from __future__ import annotations

import os
import sys

# A contestant's random.py or queue.py beside this file must not be taken for Python's own.
if os.path.realpath(sys.path[0]) == os.path.dirname(os.path.realpath(__file__)):
    del sys.path[0]

import argparse
import bisect
import contextlib
import ctypes
import itertools
import json
import math
import queue
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NoReturn

if sys.platform != "win32":
    import resource

# `chomp-judge kit` writes these values: first the statement's, then some of the judge's own.
N = 32
K = 8
M = 100000
TESTS = 10
SECONDS = 3.0
MEMORY_MIB = 1024
OUTPUT_MIB = 16
FILES_MIB = 32
# The bits a game that earn 0, 1, ... 9 points.
STEPS = [0.0, 1.0, 100.0, 300.0, 450.0, 600.0, 700.0, 750.0, 800.0, 825.0]
VERDICT_NAMES: dict[str, dict[str, str]] = {}
SOURCE_EXTENSIONS: list[str] = []
# Variables that would change how a language behaves, by the start of their names.
UNINHERITED: list[str] = []
SEARCH_PATHS: list[str] = []

POISON = (1, 1)
BLANKS = b" \t\r\n\f"
LINE_ALLOWANCE = 1024  # How many bytes of a line may be anything but the message.
LUCKY_BITS = 40  # Games may hold this many bits fewer than m. Luck cannot explain more.
LEAST_FILE_BYTES = 4096  # What even an empty file counts for.
KEPT_STDERR = 1 << 20
POLL_SECONDS = 0.02
# Of the files that this tool or the judge keeps for a test.
ENDINGS = ["log", "secret", "fault", "fault.json", "answer", "run1.stderr", "run2.stderr", "html"]


# ---------------------------------------- Random numbers ----------------------------------------

MESSAGE_STREAM, BOT_STREAM = 0, 1
WORD = 0xFFFFFFFF


def random_words(seed: int, test: int, stream: int) -> Iterator[int]:
    """Yield the output of ChaCha8, which is the same on every system and in every Python."""
    constants = [0x61707865, 0x3320646E, 0x79622D32, 0x6B206574]
    key = [seed & WORD, seed >> 32, test, stream, 0, 0, 0, 0]
    columns = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
    diagonals = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]
    steps = [
        step
        for a, b, c, d in (columns + diagonals) * 4
        for step in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)]
    ]
    for counter in itertools.count():
        start = [*constants, *key, counter, 0, 0, 0]
        block = start.copy()
        for grown, added, turned, shift in steps:
            block[grown] = (block[grown] + block[added]) & WORD
            mixed = block[turned] ^ block[grown]
            block[turned] = (mixed << shift & WORD) | mixed >> (32 - shift)
        yield from ((before + after) & WORD for before, after in zip(start, block))


def random_below(count: int, words: Iterator[int]) -> int:
    unbiased = WORD - WORD % count
    return next(word for word in words if word < unbiased) % count


def random_message(seed: int, test: int, m: int) -> bytes:
    words = itertools.islice(random_words(seed, test, MESSAGE_STREAM), m // 32 + 1)
    return "".join(f"{word:032b}"[::-1] for word in words)[:m].encode()


# ------------------------------------------- The rules -------------------------------------------


@dataclass
class Fault(Exception):
    """Why a test failed. It is raised when the solution breaks the protocol or the rules."""

    cause: str
    verdict: str = "WA"
    run: int = 0
    stderr: list[str] = field(default_factory=list)  # Its last lines.
    error: list[str] = field(default_factory=list)  # An earlier line, which names the error.
    cell: tuple[int, int] | None = None
    game: int | None = None
    move: int | None = None
    last_moves: str | None = None

    def __str__(self) -> str:
        place = f", game {self.game}, move {self.move}" if self.game else ""
        if self.run == 1 and not self.game:
            place = ", after the final `0`"
        lines = [f"{self.verdict} in run {self.run}{place}: {self.cause}"]
        if self.game and self.last_moves:
            opener = "spy" if self.game % 2 else "bot"
            lines += [f"the {opener} opens this game; the last moves were: {self.last_moves}"]
        if self.error:
            lines += ["its stderr names this error:", *(f"! {line}" for line in self.error)]
        if self.stderr:
            lines += ["its stderr ends with:", *(f"| {line}" for line in self.stderr)]
        return "\n  ".join(lines)


class Series:
    """Games played one after another."""

    def __init__(self, n: int) -> None:
        self.n = n
        # The unpainted cells of each row and of each column.
        self.widths, self.heights = [n] * n, [n] * n
        self.games = self.lost = self.moves_in_game = 0
        self.log = bytearray()
        self.last_moves: deque[str] = deque(maxlen=6)
        # No choice among c moves holds more than log2 c bits. Stopping is a choice too.
        self.most_bits = math.log2(n * n + 1)

    def is_spys_turn(self) -> bool:
        return (self.games + self.moves_in_game) % 2 == 0

    def play(self, x: int, y: int) -> None:
        if not (1 <= x <= self.n and 1 <= y <= self.n):
            raise Fault(f"`{x} {y}` is outside the {self.n}x{self.n} board")
        if x > self.widths[y - 1]:
            raise Fault(f"`{x} {y}` is already painted", cell=(x, y))
        self.log += b"%d %d\n" % (x, y)
        self.last_moves.append(f"{'spy' if self.is_spys_turn() else 'bot'} `{x} {y}`")
        if self.is_spys_turn():
            self.most_bits += math.log2(sum(self.widths) + (self.moves_in_game < 2))
            self.lost += (x, y) == POISON
        if (x, y) == POISON:
            self.widths, self.heights = [self.n] * self.n, [self.n] * self.n
            self.games += 1
            self.moves_in_game = 0
            return
        top, right = self.heights[x - 1], self.widths[y - 1]
        self.widths[y - 1 : top] = [x - 1] * (top - y + 1)
        self.heights[x - 1 : right] = [y - 1] * (right - x + 1)
        self.moves_in_game += 1

    def bot_move(self, k: int, words: Iterator[int]) -> tuple[int, int]:
        heights, moves = self.heights, []
        for below, x in enumerate(self.widths):
            painted = 0
            while x > (below == 0):  # The poison is left out.
                painted += heights[x - 1] - below
                if painted > k:
                    break
                moves.append((x, below + 1))
                x -= 1
        return moves[random_below(len(moves), words)] if moves else POISON


def score_of(bits_a_game: float, lost: int) -> float:
    step = bisect.bisect_right(STEPS, bits_a_game) - 1
    towards_next = 0.0
    if step + 1 < len(STEPS):
        towards_next = (bits_a_game - STEPS[step]) / (STEPS[step + 1] - STEPS[step])
    return step + towards_next + (lost <= 1)


# ------------------------------------------ The protocol ------------------------------------------


def play_run_1(run: Run, test: Test) -> None:
    series = test.series
    run.send(test.heading(1) + test.message + b"\n")
    while True:
        may_stop = series.moves_in_game == 0
        reply = None
        if not series.is_spys_turn():
            reply = series.bot_move(test.k, test.bots_words)
            run.send(b"%d %d\n" % reply)
            if reply == POISON:
                series.play(*reply)
                continue
        stops = False
        try:
            move = read_move(run)
            stops = move is None and may_stop
        finally:
            # The bot's move is recorded even before a fault, but not before the final 0.
            if reply and not stops:
                series.play(*reply)
        if stops:
            return
        if move is None:
            raise Fault("`0` in the middle of a game, which must be played to its end")
        series.play(*move)


def read_move(run: Run) -> tuple[int, int] | None:
    """Return the spy's move, or None for its `0`."""
    line = run.read_line(LINE_ALLOWANCE)
    if not line:
        raise run.ended_without("the final `0`")
    if not line.strip(b"0"):
        return None
    numbers = re.fullmatch(rb"(\d+)[ \t\r\f]+(\d+)", line)
    if not numbers:
        raise Fault(f"expected `x y` or `0`, found {quoted(line)}")
    if run.has_output_ended:
        raise Fault(f"the output ended in the middle of the line {quoted(line)}")
    return int(numbers[1]), int(numbers[2])


def play_run_2(run: Run, test: Test) -> None:
    # As on real judges, the input stays open until the answer has come.
    run.send(test.log())
    m = len(test.message)
    answer = run.read_line(m + LINE_ALLOWANCE, expect_bits)
    if not answer:
        raise run.ended_without("the message")
    if len(answer) != m:
        raise Fault(f"wrong message: its length is {len(answer)} instead of {m}")
    for place, (got, sent) in enumerate(zip(answer, test.message), 1):
        if got != sent:
            raise Fault(f"wrong message: bit {place} is the first that differs")


def expect_bits(line: bytes) -> None:
    rest = line.lstrip(b"01")
    place = f"at character {len(line) - len(rest) + 1}"
    if rest.lstrip(BLANKS).startswith((b"0", b"1")):
        advice = "print its bits with nothing between them"
        raise Fault(f"the message has spaces in it, the first {place}: {advice}")
    if rest:
        raise Fault(f"expected only 0 and 1, found {quoted(rest)} {place}")


def printable(text: bytes) -> str:
    """Spell out the characters that a terminal would obey."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text.decode(errors="replace"))


def quoted(line: bytes) -> str:
    return f"`{printable(line[:40])}{'...' if len(line) > 40 else ''}`"


# -------------------------------------- Running a solution --------------------------------------


interrupted = threading.Event()


def take_over_signals() -> None:
    """Only note a request to stop. Obeyed just as a solution starts, it would orphan it."""
    requests = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32":
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            requests.append(signal.SIGHUP)
    for request in requests:
        signal.signal(request, lambda *_: interrupted.set())


class Scratch:
    """A temporary folder. On Linux and macOS it goes even if this tool is killed outright.

    There a shell waits for the end of its input, which comes with ours at the latest. It then kills
    the group of processes that it has been told of, if any, and removes the folder.
    """

    def __init__(self, parent: Path | None = None) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="chomp-run-", dir=parent))
        if sys.platform != "win32":
            self.sweeper = subprocess.Popen(
                ["/bin/sh", "-c", 'kill -s KILL -- $(cat); rm -rf -- "$0"', self.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def close(self) -> None:
        if sys.platform != "win32":
            self.sweeper.communicate()
        shutil.rmtree(self.path, ignore_errors=True)

    def is_overfull(self) -> bool:
        size = 0
        for folder, subfolders, files in os.walk(self.path):
            for name in subfolders + files:
                with contextlib.suppress(OSError):
                    size += max(Path(folder, name).lstat().st_size, LEAST_FILE_BYTES)
        return size > FILES_MIB << 20


def environment(scratch: Path) -> dict[str, str]:
    """Return the variables that the judge would give a run. They ask for UTF-8."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in SEARCH_PATHS or not name.startswith(tuple(UNINHERITED))
    }
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    folders = dict.fromkeys(["TMPDIR", "TMP", "TEMP"], str(scratch))
    return {**inherited, **folders, "LC_ALL": locale, "PYTHONUTF8": "1"}


class Process:
    """The solution and its children, on each system."""

    def __init__(self, options: argparse.Namespace, scratch: Scratch) -> None:
        self.cpu_seconds = self.memory_mib = 0.0
        self.time_limit: float = options.time_limit
        self.scratch = scratch
        self.child = subprocess.Popen(
            options.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=options.cwd or scratch.path,
            env=environment(scratch.path),
            # It takes no lock, so other threads do it no harm.
            preexec_fn=None if sys.platform == "win32" else self.set_limits,  # noqa: PLW1509
        )
        if sys.platform == "win32":
            self.kernel = ctypes.WinDLL("kernel32")
            self.job = ctypes.c_void_p(self.kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose only flag is KILL_ON_JOB_CLOSE.
            limits = (ctypes.c_uint32 * (20 + 2 * ctypes.sizeof(self.job)))(0, 0, 0, 0, 0x2000)
            self.kernel.SetInformationJobObject(self.job, 9, limits, ctypes.sizeof(limits))
            set_quota_and_terminate = 0x0101
            opened = self.kernel.OpenProcess(set_quota_and_terminate, False, self.child.pid)
            self.kernel.AssignProcessToJobObject(self.job, ctypes.c_void_p(opened))
            self.kernel.CloseHandle(ctypes.c_void_p(opened))

    def set_limits(self) -> None:
        if sys.platform != "win32":
            os.setsid()
            assert self.scratch.sweeper.stdin
            os.write(self.scratch.sweeper.stdin.fileno(), b"-%d" % os.getpid())
            largest_stack = resource.getrlimit(resource.RLIMIT_STACK)[1]
            cpu = math.floor(self.time_limit) + 2
            for kind, limit in (resource.RLIMIT_STACK, largest_stack), (resource.RLIMIT_CPU, cpu):
                with contextlib.suppress(ValueError, OSError):
                    resource.setrlimit(kind, (limit, limit))

    def has_exited(self) -> bool:
        """Also update what it has used, as far as the system tells."""
        if sys.platform == "win32":
            self.child.poll()
            # JOBOBJECT_BASIC_ACCOUNTING_INFORMATION starts with user and kernel time, in 100 ns.
            totals = (ctypes.c_int64 * 6)()
            self.kernel.QueryInformationJobObject(self.job, 1, totals, ctypes.sizeof(totals), None)
            self.cpu_seconds = (totals[0] + totals[1]) / 1e7
        elif self.child.returncode is None:
            pid, status, usage = os.wait4(self.child.pid, os.WNOHANG)
            if pid:
                is_killed = os.WIFSIGNALED(status)
                self.child.returncode = (
                    -os.WTERMSIG(status) if is_killed else os.WEXITSTATUS(status)
                )
                self.cpu_seconds = usage.ru_utime + usage.ru_stime
                self.memory_mib = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1024)
            elif sys.platform == "linux":
                with contextlib.suppress(OSError):
                    pages = Path(f"/proc/{self.child.pid}/statm").read_text().split()[1]
                    self.memory_mib = int(pages) * resource.getpagesize() / (1 << 20)
        return self.child.returncode is not None

    def excess(self) -> Fault | None:
        """Return the fault, if a limit has been passed."""
        if self.memory_mib > MEMORY_MIB:
            return Fault(f"used over {MEMORY_MIB} MB", "ML")
        if self.cpu_seconds > self.time_limit:
            return Fault(f"used over {self.time_limit:g} s of CPU", "TL")
        if self.scratch.is_overfull():
            return Fault(f"wrote over {FILES_MIB} MiB of files", "RE")
        return None

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self.kernel.TerminateJobObject(self.job, 1)
                self.child.kill()
            else:
                os.killpg(self.child.pid, signal.SIGKILL)
        while not self.has_exited():
            time.sleep(POLL_SECONDS)


class Run:
    """One run. Each pipe has a thread of its own, so the solution cannot block the watch on it."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.send = self.outbox.put
        self.stderr = bytearray()
        self.bytes_heard = 0
        self.started = self.last_heard = time.monotonic()
        self.has_said_all = self.has_output_ended = False
        self.breach: Fault | None = Fault("the output never ended")

    def read_line(self, longest: int, check: Callable[[bytes], None] | None = None) -> bytes:
        """Return the next line that is not blank, without the blanks around it; b"" at the end.

        `check` comes first, since what it finds explains better why a line is too long.
        """
        while not self.has_output_ended:
            line = self.output.readline(longest + 1)
            self.bytes_heard += len(line)
            if self.bytes_heard > OUTPUT_MIB << 20:
                raise Fault(f"the output is over the limit of {OUTPUT_MIB} MiB")
            is_cut = not line.endswith(b"\n")
            self.has_output_ended = is_cut and len(line) <= longest
            if check:
                check(line.strip(BLANKS))
            if is_cut and len(line) > longest:
                raise Fault(f"a line of over {longest} bytes: {quoted(line)}")
            line = line.strip(BLANKS)
            if line:
                self.last_heard = time.monotonic()
                return line
        return b""

    def ended_without(self, last_word: str) -> Fault:
        if self.bytes_heard:
            return Fault(f"the output ended without {last_word}")
        advice = "Read standard input and print to standard output, not to a file"
        return Fault(f"nothing was printed. {advice}")

    def judge(self, test: Test, options: argparse.Namespace) -> Fault | None:
        with contextlib.closing(Scratch()) as scratch, contextlib.ExitStack() as cleanup:
            self.process = Process(options, scratch)
            cleanup.callback(self.send, b"")
            cleanup.callback(self.process.kill)
            child = self.process.child
            stdin, stdout, stderr = child.stdin, child.stdout, child.stderr
            assert stdin and stdout and stderr
            self.output = stdout
            in_background(lambda: self.feed(stdin))
            listener = in_background(lambda: self.keep_stderr(stderr))
            dialogue = in_background(lambda: self.converse(test))
            cut_short = self.watch(dialogue, options.time_limit)
            self.process.kill()
            ending = self.process.excess() or cut_short
        # Only a child that has slipped away can still hold a pipe open.
        for thread in dialogue, listener:
            thread.join(2)
        if interrupted.is_set():
            raise KeyboardInterrupt
        return self.first_fault(ending, is_cut_short=bool(cut_short))

    def feed(self, pipe: IO[bytes]) -> None:
        # A solution need not read to the end; its output decides the verdict.
        with contextlib.suppress(OSError), pipe:
            for text in iter(self.outbox.get, b""):
                pipe.write(text)
                pipe.flush()

    def keep_stderr(self, pipe: IO[bytes]) -> None:
        with pipe:
            for text in iter(lambda: os.read(pipe.fileno(), 1 << 16), b""):
                self.stderr += text
                del self.stderr[:-KEPT_STDERR]

    def converse(self, test: Test) -> None:
        try:
            (play_run_1 if self.number == 1 else play_run_2)(self, test)
            self.has_said_all = True
            self.send(b"")  # This ends the solution's input.
            line = self.read_line(LINE_ALLOWANCE)
            if line:
                raise Fault(f"expected no more output, found {quoted(line)}")
            self.breach = None
        except Fault as breach:
            self.breach = breach

    def watch(self, dialogue: threading.Thread, time_limit: float) -> Fault | None:
        """Wait until the verdict is certain. If the run has to be cut short, return the reason."""
        # This tool is slow itself, so the limit on the clock is mainly one on silence.
        patience = 3 * time_limit + 2
        while dialogue.is_alive() or (self.has_output_ended and not self.process.has_exited()):
            if interrupted.is_set():
                raise KeyboardInterrupt
            if self.process.has_exited():
                self.process.kill()  # Its children end with it.
            elif excess := self.process.excess():
                return excess
            if time.monotonic() > self.last_heard + patience:
                advice = "Does it end and flush each line, and read exactly what it is sent?"
                if self.number == 2:
                    advice += " It must not wait for the end of the input."
                return Fault(f"no line and no exit for {patience:g} s. {advice}", "IL")
            if time.monotonic() > self.started + 4 * patience:
                advice = "Does it ever print `0`?"
                return Fault(f"still playing after {4 * patience:g} s. {advice}", "IL")
            time.sleep(POLL_SECONDS)
        return None

    def first_fault(self, ending: Fault | None, is_cut_short: bool) -> Fault | None:
        """A wrong line comes first. If the output merely ran out, the run's end says why."""
        if not ending and (code := self.process.child.returncode):
            cause = f"exited with code {code}" if code > 0 else f"killed: {signal.strsignal(-code)}"
            ending = Fault(cause, "RE")
        ran_out = self.has_output_ended or is_cut_short
        fault = (ending or self.breach) if ran_out else (self.breach or ending)
        if fault:
            lines = bytes(self.stderr).rstrip().splitlines()
            # Java and the sanitizers name the error above a trace that may be long.
            named = [line for line in lines[:-10] if re.search(rb"Exception in |ERROR: ", line)]
            fault.run, fault.error = self.number, [printable(line[:200]) for line in named[:1]]
            fault.stderr = [printable(line[:200]) for line in lines[-10:]]
        return fault


def in_background(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


# -------------------------------------------- A test --------------------------------------------


class Test:
    """Plays a test, and holds what came of it."""

    def __init__(self, number: int, options: argparse.Namespace) -> None:
        self.number, self.n, self.k = number, options.n, options.k
        self.message: bytes = options.message or random_message(options.seed, number, options.m)
        self.bots_words = random_words(options.seed, number, BOT_STREAM)
        self.series, self.runs = Series(self.n), [Run(1)]
        self.fault = self.play(options)
        games = self.series.games
        self.bits_a_game = len(self.message) / games if games and not self.fault else 0.0
        self.score = 0.0 if self.fault else score_of(self.bits_a_game, self.series.lost)

    def play(self, options: argparse.Namespace) -> Fault | None:
        series = self.series
        if fault := self.runs[0].judge(self, options):
            if not self.runs[0].has_said_all:
                fault.game, fault.move = series.games + 1, series.moves_in_game + 1
                fault.last_moves = ", ".join(series.last_moves) or None
            return fault
        if series.most_bits + LUCKY_BITS < len(self.message) and not options.f:
            held = f"the spy's moves can hold at most {int(series.most_bits)} bits under any coding"
            return Fault(f"{held}, but m is {len(self.message)}", run=1)
        self.runs.append(Run(2))
        return self.runs[1].judge(self, options)

    def heading(self, run: int) -> bytes:
        return b"%d\n%d %d %d\n" % (run, self.n, self.k, len(self.message))

    def log(self) -> bytes:
        """Return the input of run 2. A game that was cut short counts, so it never looks whole."""
        games = self.series.games + (self.series.moves_in_game > 0)
        return self.heading(2) + b"%d\n" % games + self.series.log

    def row(self) -> str:
        verdict = self.fault.verdict if self.fault else "OK"
        rate = "-" if self.fault else f"{self.bits_a_game:.1f}"
        seconds = max(run.process.cpu_seconds for run in self.runs)
        return (
            f"{self.number:4}  {verdict:7}  {self.series.games:8} {self.series.lost:8}"
            f"  {rate:>11}  {seconds:7.2f} s  {self.score:5.2f}"
        )

    def save(self, folder: Path, viewer: str) -> None:
        """Replace all of the test's files, or on a full disk none."""
        name = f"test-{self.number:02}"
        stderr = {run.number: bytes(run.stderr) for run in self.runs}
        contents = {
            "fault": f"{self.fault}\n".encode() if self.fault else b"",
            "log": self.log(),
            "secret": self.message + b"\n",
            "run1.stderr": stderr[1],
            "run2.stderr": stderr.get(2, b""),
            "html": viewer.replace("/* data */", self.page_data(f"{name}.log"), 1).encode(),
        }
        written = [ending for ending in contents if contents[ending]]
        try:
            with contextlib.closing(Scratch(folder)) as drafts:
                for ending in written:
                    (drafts.path / ending).write_bytes(contents[ending])
                for ending in written:
                    (drafts.path / ending).replace(folder / f"{name}.{ending}")
        except OSError as error:
            refuse(f"cannot write {name} into {folder}: {error.strerror}")
        for ending in set(ENDINGS).difference(written):
            (folder / f"{name}.{ending}").unlink(missing_ok=True)

    def page_data(self, name: str) -> str:
        numbers = map(int, self.series.log.split())
        fault = self.fault and {k: v for k, v in vars(self.fault).items() if v is not None}
        data = {
            "name": name,
            "n": self.n,
            "k": self.k,
            "m": len(self.message),
            "moves": list(zip(numbers, numbers)),
            "games": self.series.games,
            "lost": self.series.lost,
            "bits_per_game": self.bits_a_game,
            "score": self.score,
            "fault": fault,
            "verdict_name": self.fault and VERDICT_NAMES[self.fault.verdict],
        }
        # Without `<`, the solution's words cannot end the page's element.
        return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def set_aside(folder: Path, saved: list[int]) -> None:
    """Move an earlier run's other tests into a new subfolder, so that no two solutions mix."""
    places = (folder / f"earlier-{number}" for number in itertools.count(1))
    earlier = next(place for place in places if not os.path.lexists(place))
    for file in list(folder.iterdir()):
        found = re.fullmatch(r"test-(0[1-9]|[1-9][0-9]+)\.(.*)", file.name)
        if found and found[2] in ENDINGS and int(found[1]) not in saved:
            earlier.mkdir(exist_ok=True)
            file.rename(earlier / file.name)
    if earlier.exists():
        print(f"moved an earlier run's other tests to {earlier}")


# ---------------------------------------- The command line ----------------------------------------


def refuse(cause: str) -> NoReturn:
    print(f"error: {cause}", file=sys.stderr)
    sys.exit(2)


def within(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        refuse(f"{name} is {value}, but must be from {least} to {most}")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        usage="%(prog)s [OPTIONS] -- COMMAND...",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--tests", type=int, default=TESTS, metavar="N", help=f"how many tests to play [{TESTS}]")
    add("--test", type=int, metavar="N", help="play only the test with this number")
    add("--seed", type=int, default=1, metavar="S", help="decides the messages and the bot [1]")
    add("--n", type=int, default=N, help=f"the side of the board [{N}]")
    add("--k", type=int, default=K, help=f"the most cells that the bot paints in a move [{K}]")
    add("--m", type=int, default=M, help=f"the bits in the message [{M}]")
    add("--time-limit", type=float, default=SECONDS, metavar="T", help=f"seconds [{SECONDS:g}]")
    add("--out", type=Path, metavar="DIR", help="keep each test's log, and a page that shows it")
    add("--cwd", type=Path, metavar="DIR", help="start each run here, not in a fresh folder")
    add("-f", type=Path, metavar="INPUT", help="play one test: the three lines that open run 1")
    add("command", nargs=argparse.REMAINDER, metavar="COMMAND", help="what starts the solution")
    options = parser.parse_args(namespace=argparse.Namespace(message=b""))
    within("--tests", options.tests, 1, 10_000)
    within("--test", 1 if options.test is None else options.test, 1, 10_000)
    within("--seed", options.seed, 0, 2**64 - 1)
    within("--time-limit", options.time_limit, 0.001, 86_400)
    if options.cwd and not options.cwd.is_dir():
        refuse(f"--cwd: {options.cwd} is not a folder")
    if options.f:
        text = options.f.read_text(encoding="utf-8-sig", errors="replace")
        found = re.fullmatch(r"\s*1\s+(\d{1,9})\s+(\d{1,20})\s+(\d{1,9})\s+([01]+)\s*", text)
        if not found or int(found[3]) != len(found[4]):
            refuse(f"{options.f} must be UTF-8 with three lines: `1`, `n k m`, and m digits 0 or 1")
        options.n, options.k, options.m = map(int, found.group(1, 2, 3))
        options.tests, options.message = 1, found[4].encode()
        options.cwd = options.cwd or Path()  # Setters' tools, which use -f, expect it to stay.
    within("n", options.n, 2, 64)
    within("k", options.k, 1, 2**64 - 1)
    within("m", options.m, 1, 1_000_000)  # Beyond that, the limit on output would have to grow.
    words = options.command[1:] if options.command[:1] == ["--"] else options.command
    if not words:
        parser.error("name the solution's command after --")
    own_options = [f"--{name.replace('_', '-')}" for name in vars(options) if name != "message"]
    misplaced = [word for word in words if word.split("=")[0] in own_options]
    if misplaced:
        advice = f"{misplaced[0]} is taken as a part of the solution's command. The tool's"
        advice += " options go before `--`, as in `--tests 1 -- ./solution`"
        if misplaced[0] == words[0]:
            refuse(advice)
        print(f"note: {advice}", file=sys.stderr)
    options.command = command_for(words, options.cwd)
    return options


def is_script(program: str) -> bool:
    return sys.platform != "win32" and Path(program).read_bytes().startswith(b"#!")


def command_for(words: list[str], folder: Path | None) -> list[str]:
    """Make the paths in a command absolute, so that it works from the solution's folder."""
    places = os.pathsep.join([str(folder or "."), ".", os.environ.get("PATH", "")])
    program = shutil.which(words[0], path=places)
    see_guide = "The guide has each language's commands"
    is_source = Path(words[0]).suffix[1:].lower() in SOURCE_EXTENSIONS
    if is_source and not (program and is_script(program)):
        python = "py -3" if sys.platform == "win32" else "python3"
        advice = "Build it, and name the program after `--`"
        if words[0].lower().endswith(".py"):
            advice = f"Put Python before it: `-- {python} {words[0]}`"
        refuse(f"`{words[0]}` is a source file, not a program. {advice}. {see_guide}")
    if not program and not os.path.exists(words[0] + ".exe"):
        refuse(f"cannot start `{words[0]}`: there is no such program. Is it built? {see_guide}")
    has_place = folder or "CLASSPATH" in os.environ or re.search("-cp|-class-?path", str(words))
    if os.path.exists(words[-1] + ".class") and not has_place:
        cause = "each run starts in an empty folder, where Java cannot find your class"
        refuse(f"{cause}. Add `-cp .` after `java`. {see_guide}")
    command = [os.path.abspath(program or words[0])]
    for word in words[1:]:
        is_ours = os.path.exists(word) and not (folder and os.path.exists(folder / word))
        command.append(os.path.abspath(word) if is_ours else word)
    return command


def main() -> int:
    options = parse_options()
    print(f"n = {options.n}, k = {options.k}, m = {options.m}, seed {options.seed}\n")
    viewer = ""
    if options.out:
        options.out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=options.out).close()  # A mistake shows before the games.
        viewer_path = Path(__file__).with_name("viewer.tmpl")
        if viewer_path.is_file():
            viewer = viewer_path.read_text(encoding="utf-8")
        else:
            print(f"note: no pages are written, since {viewer_path} is missing", file=sys.stderr)
    print("test  verdict     games     lost  bits a game       time  score", flush=True)
    take_over_signals()
    scores, has_failed = [], False
    saved: list[int] = []
    try:
        for number in [options.test] if options.test else range(1, options.tests + 1):
            test = Test(number, options)
            scores.append(test.score)
            print(test.row(), flush=True)
            if test.fault:
                has_failed = True
                print(f"test {number}: {test.fault}", flush=True)
            if options.out:
                test.save(options.out, viewer)
                saved.append(number)
    finally:
        if saved:
            set_aside(options.out, saved)
    # The small addend keeps errors of rounding from pulling an exact half down.
    print(f"\ntotal: {math.floor(sum(scores) + 0.5 + 1e-9)} / {10 * len(scores)}")
    if viewer:
        print(f"To watch the games, open the .html files in {options.out}")
    return int(has_failed)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        sys.exit(main())
    except OSError as error:
        refuse(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
