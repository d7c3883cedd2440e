"""What passes the tool passes the contest, or the guide has said why not."""

import html
import json
import shutil
from typing import NamedTuple

import pytest
from conftest import PATIENCE

GAMES = ["--tests", "1", "--m", "200", "--seed", "1"]
STARTERS = {"C++": "starter.cpp", "Python": "starter.py", "Java": "Starter.java"}
GARBAGE = """
    static byte[] kept = new byte[300 << 20], garbage;
    static {
        java.util.Arrays.fill(kept, (byte) 1);
        for (int i = 0; i < 20000; i++) garbage = new byte[100000];
    }
"""


class Mistake(NamedTuple):
    language: str
    # The starter gets `added` after the first `place`.
    place: str
    added: str
    in_tool: str = "OK"
    in_contest: str = "OK"
    # What both guides say of it, if the verdicts differ.
    rule: tuple[str, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()


MISTAKES = {
    "java's garbage": Mistake("Java", "class Starter {", GARBAGE),
    "java's variables": Mistake(
        "Java", "", "", variables=(("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"), ("LC_ALL", "C"))
    ),
    "a failed assertion that a variable would hide": Mistake(
        "Python", "", "assert False\n", "RE", "RE", variables=(("PYTHONOPTIMIZE", "1"),)
    ),
    "a bare freopen": Mistake(
        "C++",
        "",
        '#include <cstdio>\nauto file = std::freopen("output.txt", "w", stdout);\n'
        'auto none = std::freopen("input.txt", "r", stdin);\n',
        "WA",
        "WA",
    ),
    "a header beside it": Mistake(
        "C++", "", '#include "pch.h"\n', in_contest="CE", rule=('#include "pch.h"',) * 2
    ),
    "a module beside it": Mistake(
        "Python",
        "",
        "import helper\n",
        in_contest="RE",
        rule=("of a file beside it", "соседнего файла"),
    ),
    "a pool": Mistake(
        "Python",
        'if __name__ == "__main__":\n',
        "    import multiprocessing\n    multiprocessing.Pool(1).terminate()\n",
        in_contest="RE",
        rule=("multiprocessing",) * 2,
    ),
    "threads": Mistake("Python", "", "import threading\nthreading.Thread(target=int).start()\n"),
    "run 2 reads to the end": Mistake(
        "Python",
        "    pieces = []\n",
        "    import io, sys\n    sys.stdin = io.StringIO(sys.stdin.read())\n",
        in_tool="IL",
        rule=("do not wait for the end of the input", "не ждите конца ввода"),
    ),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_pupils_mistake(kit, monkeypatch, name):
    mistake = MISTAKES[name]
    source = kit.folder / STARTERS[mistake.language]
    assert mistake.place in source.read_text()
    source.write_text(source.read_text().replace(mistake.place, mistake.place + mistake.added, 1))
    (kit.folder / "pch.h").touch()
    (kit.folder / "helper.py").touch()

    *builds, test, _ = kit.commands(mistake.language)
    assert all(kit.run(*build).returncode == 0 for build in builds)
    for variable, value in mistake.variables:
        monkeypatch.setenv(variable, value)
    limit = ["--time-limit", "1" if mistake.in_tool == "IL" else PATIENCE]
    tested = kit.tool(*GAMES, *limit, *test[2:])
    assert f"   1  {mistake.in_tool} " in tested.stdout, tested

    (kit.folder / "class").mkdir()
    shutil.copy(source, kit.folder / "class")
    judged = kit.judge("contest", "class", "--out", "results", "--json", *GAMES, *limit)
    [entry] = json.loads(judged.stdout)["entries"]
    assert entry["tests"][0]["verdict"] == mistake.in_contest, judged

    if mistake.in_tool != mistake.in_contest:
        for guide, words in zip(["guide.en.html", "guide.ru.html"], mistake.rule, strict=True):
            assert words in html.unescape(kit.read(guide))
