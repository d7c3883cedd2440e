"""The Kattis package under problemtools, and the ICPC one under BAPCtools."""

import re
import shutil
import subprocess

import pytest
from support import PATIENCE, our_tests

# problemtools says these of every package in this version, and of any time limit that is raised.
HARMLESS = ["Support for version 2023-07-draft", "There is a fixed time limit in problem.yaml"]


def output_of(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    print(done.stdout)
    assert done.returncode == 0
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", done.stdout)


def test_problemtools(packages):
    output = output_of("verifyproblem", "kattis", "-j", "2", "-t", str(PATIENCE), cwd=packages)
    assert "Checking problem statements in 2 languages" in output
    assert "0 errors" in output
    for warning in re.findall(r"^WARNING (.*)", output, re.MULTILINE):
        assert warning.startswith(tuple(HARMLESS))
    rows = re.findall(r"^ +(\S+\.(?:cpp|rs)) +- +([A-Z]+)(?:\(([\d.]+)\))?", output, re.MULTILINE)
    found = {name: (verdict, float(score or 0)) for name, verdict, score in rows}
    wanted = {}
    for source in packages.glob("kattis/submissions/*/*"):
        tests = our_tests(source)
        verdict = "AC" if tests[0]["verdict"] == "OK" else tests[0]["verdict"]
        wanted[source.name] = (
            verdict,
            pytest.approx(sum(test["score"] for test in tests), abs=0.005),
        )
    assert found == wanted
    assert found["solution.cpp"] == found["solution.rs"] == ("AC", 100)


def test_bapctools(packages, tmp_path, monkeypatch):
    # It would remember the problem's UUID, and warn when the next run has it too.
    for variable in "TMPDIR", "XDG_CONFIG_HOME":
        monkeypatch.setenv(variable, str(tmp_path))
    problem = tmp_path / "chompspy"
    shutil.copytree(packages / "icpc", problem)
    # BAPCtools insists on a Python, and by default on PyPy. Nothing here is written in it.
    python = "{compile: 'python3 -m py_compile {files}', run: 'python3 {mainfile}'}"
    (tmp_path / "languages.yaml").write_text(f"python3: {python}\n")
    with open(problem / "problem.yaml", "a") as limits:
        limits.write(f"  compilation_time: {PATIENCE}\n  validation_time: {PATIENCE}\n")
    output_of("bt", "validate", "--input", "--no-bar", cwd=problem)
    limit = ["--time-limit", str(PATIENCE)]
    output = output_of("bt", "run", "--no-bar", "--no-generate", *limit, cwd=problem)
    found = dict(re.findall(r"^\w+/(\S+\.(?:cpp|rs)): +([A-Z]+) +[\d.]+s @", output, re.MULTILINE))
    wanted = {
        source.name: "AC" if all(test["score"] == 10 for test in our_tests(source)) else "WA"
        for source in problem.glob("submissions/*/*")
    }
    assert found == wanted
    assert found["solution.cpp"] == found["solution.rs"] == "AC"
    tool = output_of("bt", "check_testing_tool", "--no-bar", "--no-generate", "-v", cwd=problem)
    assert len(re.findall(r"accepted/solution\.\w+:.* OK", tool)) == 2
