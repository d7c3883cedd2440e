import html
import json
import os
import re
import subprocess
import sys
import time

import pytest

JUDGE = os.environ["CHOMP_JUDGE"]
PYTHON = os.environ.get("KIT_PYTHON", sys.executable)
# Seconds. Nothing here measures speed, so a busy machine must not change a verdict.
PATIENCE = "60"


class Kit:
    """A fresh kit, in whose folder the tool and the judge are started."""

    python = PYTHON

    def __init__(self, folder, *options):
        self.folder = folder
        subprocess.run([JUDGE, "kit", "-o", folder, *options], check=True, capture_output=True)

    def start(self, *words):
        pipe = subprocess.PIPE
        return subprocess.Popen(words, cwd=self.folder, stdout=pipe, stderr=pipe, text=True)

    def run(self, *words):
        with self.start(*words) as process:
            stdout, stderr = process.communicate()
        return subprocess.CompletedProcess(words, process.returncode, stdout, stderr)

    def tool(self, *words):
        return self.run(PYTHON, "testing_tool.py", "--time-limit", PATIENCE, *words)

    def judge(self, *words):
        return self.run(JUDGE, *words)

    def commands(self, language, guide="guide.en.html"):
        """The guide's commands for Linux, each as its words: to build if need be, test, and debug."""
        section = self.read(guide).split('id="unix"')[1]
        table = section.split(f"<caption>{language}</caption>")[1].split("</table>")[0]
        return [
            [PYTHON if word == "python3" else html.unescape(word) for word in WORD.findall(code)]
            for code in table.split("<code>")[1:]
        ]

    def agree(self, options, *command):
        """Holds the tool's verdicts, scores, places of faults and files against the judge's."""
        options = options.split()
        limit = [] if "--time-limit" in options else ["--time-limit", PATIENCE]
        judged = self.judge("run", "--json", *limit, *options, "--out", "theirs", "--", *command)
        tested = self.tool(*options, "--out", "ours", "--", *command)
        assert (tested.returncode, tested.stderr) == (judged.returncode, "")
        report = json.loads(judged.stdout)
        assert f"total: {report['score']} / " in tested.stdout
        rows = {int(line[:4]): line.split() for line in tested.stdout.splitlines() if is_row(line)}
        assert list(rows) == [test["test"] for test in report["tests"]]
        for test in report["tests"]:
            row, name = rows[test["test"]], f"test-{test['test']:02}"
            assert row[1:4] == [str(test[key]) for key in ("verdict", "games", "lost")], (
                tested.stdout
            )
            assert self.page_data(f"ours/{name}.html")["score"] == pytest.approx(
                test["score"], 1e-12
            )
            for ending in "log", "secret":
                assert self.read(f"ours/{name}.{ending}") == self.read(f"theirs/{name}.{ending}")
            if test["fault"]:
                places = [self.read(f"{side}/{name}.fault").split(":")[0] for side in SIDES]
                assert places[0] == places[1]
                moves = [LAST_MOVES.findall(self.read(f"{side}/{name}.fault")) for side in SIDES]
                assert moves[0] == moves[1]
        return report["tests"]

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def page_data(self, name):
        before, after = self.read("viewer.tmpl").split("/* data */")
        return json.loads(self.read(name).removeprefix(before).removesuffix(after))

    def wait_for(self, condition):
        deadline = time.monotonic() + int(PATIENCE)
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)


WORD = re.compile("<span>(.*?)</span>")
LAST_MOVES = re.compile(".* opens this game; .*")
SIDES = ["ours", "theirs"]


def is_row(line):
    return line[:4].strip().isdigit()


@pytest.fixture
def make_kit(tmp_path):
    # Contestants' folders have such names.
    return lambda *options: Kit(tmp_path / "моя папка", *options)


@pytest.fixture
def kit(make_kit):
    return make_kit()


@pytest.fixture(scope="session")
def spy():
    return os.environ["CHOMP_SPY"]
