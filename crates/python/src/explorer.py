"""Runs a file's rules under watch, and sends the parent process their moves or their fault.

The parent reads a greeting and then frames: a tag, four bytes of length, and that many bytes.
`child.rs` says what the tags mean.
"""

from __future__ import annotations

import ast
import contextlib
import faulthandler
import gc
import os
import re
import signal
import struct
import sys
import threading
import time
from io import TextIOWrapper
from types import FrameType, ModuleType
from typing import Any, NoReturn, cast

from lister import Lister
from positions import Numbering, Outgrown, Refusal

# What tracebacks call the user's file.
FILE = "<rules>"
TICK_SECONDS = 0.1
# How much longer than our own watch faulthandler's waits.
GRACE_SECONDS = 3
# Words of a command line that may not be read as they were meant, and what to type for them.
MISREAD = [
    (r"(\d+)(?:-|:|\.{3})(\d+)", r"for a range, type \1..\2"),
    (r"(\d+) ?\+ ?(\d.*)", r"for a sum, put spaces around each + and use no quotes: \1 + \2"),
    (r"(\d+)[,; ]+(\d.*)", r"for several parts, put only spaces between them: \1 \2"),
    (r"-?[\d.]+[eE^]\+?\d+", "type a number over 10^18 in digits; the limit is 10^300"),
    (r"\d\d+", "for a string, type \"'\\g<0>'\""),
]


class Explorer:
    def __init__(self, request: dict[str, Any], source: bytes) -> None:
        self.request = request
        self.source = source
        # Whatever the file prints must miss the frames, so they get a descriptor of their own.
        self.pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        # Each printed line leaves at once, so that it survives a sudden end.
        cast(TextIOWrapper, sys.stdout).reconfigure(line_buffering=True)
        self.numbers = Numbering(request)
        self.lister = Lister(self.numbers)
        self.words_sent = 0

    def run(self) -> NoReturn:
        self.pipe.write(b"\nchomp-python\n")
        self.send(b".")
        if sys.platform != "win32":
            signal.signal(signal.SIGALRM, lambda _, frame: self.report_hang(frame))
        threading.Thread(target=self.watch, args=(threading.get_ident(),), daemon=True).start()
        try:
            self.lister.learn(self.load(), self.source)
            self.lister.list_questions(self.request["terms"], self.request["ranges"])
            self.lister.list_game(self.send_batch)
        except Outgrown as error:
            self.leave(b"L", f"{error}{self.lister.place()}")
        except Refusal as error:
            frame = getattr(self.lister.found, "gi_frame", None)
            self.fail(str(error), frame.f_lineno if frame else self.first_line())
        except BaseException as error:  # noqa: BLE001 - even sys.exit() gets its line
            self.report(error)
        self.leave(b"=", "")

    def load(self) -> ModuleType:
        module = sys.modules["__rules__"] = ModuleType("__rules__")
        module.__file__ = self.request["path"]
        sys.argv = [self.request["path"]]
        sys.path.insert(0, os.path.dirname(os.path.abspath(self.request["path"])))
        code = compile(self.source, FILE, "exec", dont_inherit=True)
        exec(code, module.__dict__)  # noqa: S102 - the file is the user's own program
        return module

    def send_batch(self) -> None:
        words, texts = self.lister.words, self.numbers.unsent_texts
        count = len(words)
        self.send(b"M", struct.pack(f"{count}I", *words))
        words.clear()
        self.words_sent += count
        self.send(b"P", "\n".join([*texts, ""]).encode())
        texts.clear()
        self.check_moves()

    def check_moves(self) -> None:
        # Each position has two words that are no moves: its number, and END.
        others, limit = 2 * len(self.numbers.known), self.request["moves"]
        if self.words_sent + len(self.lister.words) - self.lister.words_for_points - others > limit:
            self.leave(b"L", f"the game has over {limit:,} moves{self.lister.place()}")

    def watch(self, main_thread: int) -> None:
        """Ends this process if the file hangs, the time is up, or the parent is gone."""
        last_task, last_time, stalled, spent = self.lister.task, time.monotonic(), 0.0, 0.0
        patience, budget = self.request["seconds_of_one"], self.request["seconds"]
        while True:
            # Some code never lets this thread run. 9**9**9 still heeds a signal, and the rest is
            # left to faulthandler, which cannot name the position.
            if sys.platform != "win32":
                signal.alarm(patience + 1)
            faulthandler.dump_traceback_later(patience + GRACE_SECONDS, exit=True)
            time.sleep(TICK_SECONDS)
            self.send(b".")
            passed = time.monotonic() - last_time
            last_time += passed
            spent += passed
            stalled = stalled + passed if self.lister.task is last_task else 0.0
            last_task = self.lister.task
            self.check_moves()
            if stalled > patience:
                self.report_hang(sys._current_frames().get(main_thread))
            if spent > budget:
                self.leave(b"L", f"listing the moves takes over {budget} s{self.lister.place()}")

    def report_hang(self, frame: FrameType | None) -> NoReturn:
        while frame and frame.f_code.co_filename != FILE:
            frame = frame.f_back
        cause = f"still running after {self.request['seconds_of_one']} s; is a loop endless?"
        self.fail(cause, frame.f_lineno if frame else self.first_line())

    def report(self, error: BaseException) -> NoReturn:
        line, trace = None, error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == FILE:
                line = trace.tb_lineno
            trace = trace.tb_next
        cause = f"{type(error).__name__}: {error}".rstrip(": ")
        if isinstance(error, MemoryError):
            self.numbers.known.clear()
            cause = "Python is out of memory; is a loop endless?"
        elif isinstance(error, SyntaxError) and line is None:
            line, cause = error.lineno, f"{type(error).__name__}: {error.msg}"
            cause += "; save the file as UTF-8" if "utf-8" in cause.lower() else ""
        elif isinstance(error, EOFError):
            cause += "; there is no input: the position comes as the arguments of `moves`"
        elif isinstance(error, SystemExit):
            cause = "the file ends the program; where the game ends, return []"
        elif isinstance(error, TypeError) and line is None and cause.endswith("'player'"):
            cause += "; to be told whose turn it is, write `*, player`"
        elif isinstance(error, TypeError) and line is None:
            cause += "; each part of a position is one argument, and `*parts` takes any number"
        is_misfit = isinstance(error, (TypeError, AttributeError))
        self.fail(cause, line or self.first_line(), self.misread_words() if is_misfit else "")

    def misread_words(self) -> str:
        """How the command line was read, where the call at fault got a doubtful word of it."""
        typed, notes = [part for term in self.request["terms"] for part in term], {}
        for part in self.lister.arguments(self.lister.task[0]) if self.lister.task else ():
            for pattern, advice in MISREAD if part in typed else []:
                match = re.fullmatch(pattern, str(part))
                if match and isinstance(part, str) != str(part).isdigit():
                    kind = "a string" if isinstance(part, str) else "a number"
                    notes[kind] = f"\nThe word {part} was read as {kind}; {match.expand(advice)}"
        return "".join(notes.values())

    def first_line(self) -> int | None:
        code = getattr(self.lister.functions.get(self.lister.name), "__code__", None)
        return code.co_firstlineno if code and code.co_filename == FILE else None

    def fail(self, cause: str, line: int | None, note: str = "") -> NoReturn:
        where = ((f"line {line}" if line else "") + self.lister.place()).lstrip(", ")
        code = self.source.splitlines()[line - 1 : line] if line else []
        shown = "".join(f"\n    {text.decode(errors='replace').strip()[:200]}" for text in code)
        self.leave(b"!", f"{where}{': ' if where else ''}{cause[:1000]}{shown}{note}")

    def leave(self, tag: bytes, message: str) -> NoReturn:
        for stream in sys.stdout, sys.stderr:
            with contextlib.suppress(Exception):
                stream.flush()
        self.send(tag, message.encode(errors="replace"))
        os._exit(0)

    def send(self, tag: bytes, content: bytes = b"") -> None:
        try:
            self.pipe.write(tag + len(content).to_bytes(4, "little") + content)
            self.pipe.flush()
        except OSError:
            if sys.platform != "win32":
                # The parent, which gave us a group of our own, is no longer there to end it.
                os.killpg(0, signal.SIGKILL)
            os._exit(1)


def main() -> None:
    request = ast.literal_eval(sys.stdin.buffer.readline().decode())
    if sys.platform != "win32":
        import resource

        # An endless loop that fills a list must not fill the machine. A lower limit stays.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (request["bytes"], request["bytes"]))
    # Our own limit on numbers has a better message than that of newer Pythons.
    getattr(sys, "set_int_max_str_digits", int)(0)
    # The collector would walk the growing table of positions again and again.
    gc.set_threshold(50_000)
    Explorer(request, sys.stdin.buffer.read()).run()
