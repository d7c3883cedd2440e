import json
import os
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
