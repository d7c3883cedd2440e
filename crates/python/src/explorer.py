"""Lists every position that a file's `moves` can reach, for the parent process to solve.

The parent reads a greeting and then frames: a tag, four bytes of length, and that many bytes.
`frames.rs` says what the tags mean.
"""

from __future__ import annotations

import ast
import contextlib
import faulthandler
import os
import reprlib
import signal
import struct
import sys
import threading
import time
from io import TextIOWrapper
from types import FrameType, GeneratorType, ModuleType
from typing import Any, Callable, NoReturn, cast

from positions import Numbering, Outgrown, Refusal, check_iterable, thawed, yielded

# What tracebacks call the user's file.
FILE = "<rules>"
SPLIT = 1 << 31
SPLIT_IN_TWO = SPLIT | 2
END = (1 << 32) - 1
BATCH = 1 << 12
TICK_SECONDS = 0.1
# How much longer than our own watch faulthandler's waits.
GRACE_SECONDS = 3


class Explorer:
    def __init__(self, request: dict[str, Any], source: bytes) -> None:
        self.request = request
        self.source = source
        # Whatever the file prints must miss the frames, so they get a descriptor of their own.
        self.pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        # Each printed line leaves at once, so that it survives a sudden end.
        cast(TextIOWrapper, sys.stdout).reconfigure(line_buffering=True)
        self.numbers = Numbering(request["positions"], request["text"], request["all_text"])
        self.words: list[int] = []
        self.words_sent = 0
        # The position whose moves are being listed, and those; None while the file loads.
        self.at: Any = None
        self.found: Any = None
        self.moves: Any = None

    def run(self) -> NoReturn:
        self.pipe.write(b"\nchomp-python\n")
        self.send(b".")
        if sys.platform != "win32":
            signal.signal(signal.SIGALRM, lambda _, frame: self.report_hang(frame))
        threading.Thread(target=self.watch, args=(threading.get_ident(),), daemon=True).start()
        try:
            self.moves = self.load()
            self.list_questions()
            self.list_moves(self.moves)
            self.send_batch()
        except Outgrown as error:
            self.leave(b"L", f"{error}{self.place()}")
        except Refusal as error:
            frame = getattr(self.found, "gi_frame", None)
            self.fail(str(error), frame.f_lineno if frame else self.first_line())
        except BaseException as error:  # noqa: BLE001 - even sys.exit() gets its line
            self.report(error)
        self.leave(b"=", "")

    def load(self) -> Any:
        module = sys.modules["__rules__"] = ModuleType("__rules__")
        module.__file__ = self.request["path"]
        sys.argv = [self.request["path"]]
        sys.path.insert(0, os.path.dirname(os.path.abspath(self.request["path"])))
        code = compile(self.source, FILE, "exec", dont_inherit=True)
        exec(code, module.__dict__)  # noqa: S102 - the file is the user's own program
        if not callable(getattr(module, "moves", None)):
            raise Refusal("the file must define a function `moves`, as in `def moves(stones):`")
        return module.moves

    def list_questions(self) -> None:
        """Lists what was asked, as the moves of a position that stands before all others."""
        for number in range(*self.request["range"]):
            self.words.append(SPLIT | len(self.request["terms"]))
            for term in self.request["terms"]:
                self.at = tuple(number if part is ... else part for part in term)
                # A lone list is the position itself, as it is when `moves` gives it.
                position = self.at[0] if len(term) == 1 else self.at
                self.words.append(self.numbers.number_of(position))
        self.words.append(END)

    def list_moves(self, moves: Callable[..., Any]) -> None:
        """The hot loop. It takes the newest position first, whose neighbours are in the cache."""
        numbers, known, words = self.numbers, self.numbers.known, self.words
        find, number_of, fresh = known.get, numbers.number_of, numbers.fresh
        while fresh:
            position, own_number = fresh.pop()
            self.at, self.found = position, None
            if type(position) is not tuple:
                found = moves(position)
            else:
                found = moves(*(thawed(position) if numbers.is_nested else position))
            self.found = found
            if type(found) is GeneratorType:
                found = yielded(found)
            elif type(found) is not list:
                check_iterable(found)
            words.append(own_number)
            for move in found:
                if type(move) is not dict:
                    try:
                        number = find(move)
                    except TypeError:
                        number = None
                    words.append(number_of(move) if number is None else number)
                    continue
                parts = move.get("sum")
                if len(move) != 1 or (type(parts) is not list and type(parts) is not tuple):
                    raise Refusal(f'a split is {{"sum": [p, q]}}, not {reprlib.repr(move)}')
                try:
                    if len(parts) == 2:
                        words += (SPLIT_IN_TWO, known[parts[0]], known[parts[1]])
                    else:
                        words += [SPLIT | len(parts), *map(known.__getitem__, parts)]
                except (KeyError, TypeError):
                    words += [SPLIT | len(parts), *map(number_of, parts)]
            words.append(END)
            if len(words) > BATCH:
                self.send_batch()

    def send_batch(self) -> None:
        self.send(b"M", struct.pack(f"{len(self.words)}I", *self.words))
        count = len(self.words)
        self.words.clear()
        self.words_sent += count
        texts = self.numbers.unsent_texts
        self.send(b"P", "\n".join([*texts, ""]).encode())
        texts.clear()
        self.check_moves()

    def check_moves(self) -> None:
        # Each position has two words that are no moves: its number, and END.
        count = self.words_sent + len(self.words) - 2 * len(self.numbers.known)
        if count > self.request["moves"]:
            self.leave(b"L", f"the game has over {self.request['moves']:,} moves{self.place()}")

    def watch(self, main_thread: int) -> None:
        """Ends this process if the file hangs, the time is up, or the parent is gone."""
        last_at, last_time, stalled, spent = self.at, time.monotonic(), 0.0, 0.0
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
            last_at, stalled = self.at, stalled + passed if self.at is last_at else 0.0
            self.check_moves()
            if stalled > patience:
                self.report_hang(sys._current_frames().get(main_thread))
            if spent > budget:
                self.leave(b"L", f"listing the moves takes over {budget} s{self.place()}")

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
        elif isinstance(error, TypeError) and line is None:
            cause += "; each part of a position is one argument, and `*parts` takes any number"
        self.fail(cause, line or self.first_line())

    def first_line(self) -> int | None:
        code = getattr(self.moves, "__code__", None)
        return code.co_firstlineno if code and code.co_filename == FILE else None

    def place(self) -> str:
        if self.at is None:
            return ""
        text = ", ".join(map(repr, self.at if type(self.at) is tuple else [self.at]))
        return f", in moves({text[:200]}{'...' if len(text) > 200 else ''})"

    def fail(self, cause: str, line: int | None) -> NoReturn:
        where = ((f"line {line}" if line else "") + self.place()).lstrip(", ")
        code = self.source.splitlines()[line - 1 : line] if line else []
        shown = "".join(f"\n    {text.decode(errors='replace').strip()[:200]}" for text in code)
        self.leave(b"!", f"{where}{': ' if where else ''}{cause[:1000]}{shown}")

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
    Explorer(request, sys.stdin.buffer.read()).run()


if __name__ == "__main__":
    main()
