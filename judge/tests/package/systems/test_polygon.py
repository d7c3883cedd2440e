"""The Polygon package, compiled against testlib and driven as its problem.xml says."""

import os
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
from support import TESTLIB, compiled, converse, our_tests

OK, WRONG_ANSWER, FAIL, POINTS = 0, 1, 3, 7


class Problem:
    def __init__(self, folder):
        self.folder = folder
        self.xml = ElementTree.parse(folder / "problem.xml").getroot()

    def program(self, asset):
        source = self.folder / self.xml.find(f"assets//{asset}/source").get("path")
        return compiled(source, "-O0", "-isystem", str(TESTLIB))

    def tests(self):
        """The input, the answer and the points of each test."""
        testset = self.xml.find("judging/testset")
        assert len(testset.find("tests")) == int(testset.findtext("test-count"))
        patterns = [testset.findtext(f"{kind}-path-pattern") for kind in ("input", "answer")]
        for number, test in enumerate(testset.find("tests"), 1):
            yield (
                *(self.folder / (pattern % number) for pattern in patterns),
                float(test.get("points")),
            )

    def check(self, test, output, answer):
        command = [self.program("checker"), test, output, answer]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def judge(self, solution, test, answer, points):
        """The run that failed, if one did, and the points earned."""
        assert self.xml.find("judging").get("run-count") == "2"
        for run in self.xml.find("assets/interactor/runs"):
            output = self.folder / f"output-{run.text}"
            code, comment = converse([self.program("interactor"), test, output, answer], [solution])
            if code == WRONG_ANSWER:
                return int(run.text), 0
            assert code == OK, comment
            checkers_input, test = test, output
        checked = self.check(checkers_input, output, answer)
        if checked.returncode == OK:
            return None, points
        assert checked.returncode == POINTS, checked.stderr
        return None, float(checked.stderr.split()[1])


@pytest.fixture(scope="module")
def problem(packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("polygon")
    zipfile.ZipFile(packages / "chompspy-polygon.zip").extractall(folder)
    return Problem(folder)


def test_every_file_that_it_names_is_there_but_testlib(problem):
    paths = [element.get("path") for element in problem.xml.findall(".//*[@path]")]
    missing = [path for path in paths if not (problem.folder / path).is_file()]
    assert missing == ["files/testlib.h"]


def test_the_solutions_get_our_scores(problem):
    totals = {}
    for entry in problem.xml.find("assets/solutions"):
        source = problem.folder / entry.find("source").get("path")
        totals[source.name] = 0
        for (test, answer, points), wanted in zip(problem.tests(), our_tests(source), strict=True):
            failed_run, earned = problem.judge(compiled(source), test, answer, points)
            assert failed_run == (wanted["fault"] and wanted["fault"]["run"])
            assert (failed_run is not None) == (entry.get("tag") == "wrong-answer")
            assert earned == pytest.approx(wanted["score"], abs=1e-9)
            totals[source.name] += earned
    assert totals["solution.cpp"] == totals["solution.rs"] == 100
    assert 0 < totals["partial.cpp"] < 100
    assert totals["wrong_in_run_1.cpp"] == totals["wrong_in_run_2.cpp"] == 0


@pytest.fixture
def honest(problem):
    return [compiled(problem.folder / "solutions/partial.cpp")]


def test_the_checker_fails_unless_the_interactor_saw_run_2(problem, honest):
    test, answer, _ = next(problem.tests())
    output = problem.folder / "only-run-1"
    assert converse([problem.program("interactor"), test, output, answer], honest)[0] == OK
    assert problem.check(test, output, answer).returncode == FAIL
    for forged in "", "delivered 10\ngames: 1, lost: 0\n":
        output.write_text(forged)
        assert problem.check(test, output, answer).returncode == FAIL


def test_a_judge_that_runs_once_and_drops_the_checker_accepts_nothing(problem, honest, tmp_path):
    test, answer, _ = next(problem.tests())
    interactor = problem.program("interactor")
    assert converse([interactor, test, tmp_path / "out", answer], ["echo", "0"])[0] == WRONG_ANSWER
    # VNOJ's judge gives the interactor a link to a pipe for its output, and DMOJ's /dev/null.
    (tmp_path / "link").symlink_to("/dev/fd/2")
    for output in tmp_path / "link", os.devnull:
        code, comment = converse([interactor, test, output, answer], honest)
        assert code == FAIL and "does not run solutions twice" in comment


@pytest.mark.parametrize(("macro", "advice"), [("DOMJUDGE", "--format icpc"), ("EJUDGE", "once")])
def test_it_does_not_compile_where_it_cannot_work(problem, macro, advice):
    command = ["c++", "-E", f"-D{macro}", "-I", TESTLIB, problem.folder / "files/interactor.cpp"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode != 0 and advice in done.stderr


def test_the_validator(problem):
    def is_valid(text):
        done = subprocess.run(
            problem.program("validator"), input=text, capture_output=True, text=True, check=False
        )
        return done.returncode == OK

    texts = [test.read_text() for test, _, _ in problem.tests()]
    assert all(map(is_valid, texts))
    for old, new in [
        ("1\n32", "2\n32"),
        ("32", "31"),
        ("0\n1\n", "0\n11\n"),
        ("0\n1\n", "0\n1\n\n"),
    ]:
        assert not is_valid(texts[0].replace(old, new))
