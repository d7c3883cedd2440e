"""Each starter, built and tested by the commands that the guides give."""

import re

import pytest


@pytest.mark.parametrize("language", ["C++", "Python", "Java", "Pascal", "C#"])
def test_a_starter_earns_a_few_points(kit, language):
    *builds, test, debug = kit.commands(language)
    assert kit.commands(language, "guide.ru.html") == [*builds, test, debug]
    for build in builds:
        done = kit.run(*build)
        assert done.returncode == 0, done
    assert kit.tool(*debug[2:]).returncode == 0 and kit.page_data("logs/test-01.html")["games"]
    assert test[1:3] == ["testing_tool.py", "--"]
    command = test[3:]
    assert kit.agree("--tests 1 --n 2 --k 4 --m 31", *command)[0]["verdict"] == "OK"
    assert kit.agree("--tests 1 --m 2000", *command)[0]["verdict"] == "OK"
    judged = kit.judge("run", "--tests", "1", "--time-limit", "60", "--", *command)
    assert re.search(r" OK +497 +343 +201\.2 .* 2\.51\n", judged.stdout), judged


# Each ends with code 7, but only if it is built and started with the judge's flags.
PROBES = {
    "C++": (
        "starter.cpp",
        "consteval int f() { return 7 * ONLINE_JUDGE; } int main() { return f(); }",
    ),
    "Java": (
        "Starter.java",
        (
            "public class Starter { static int f(int n) { return n == 0 ? 7 : f(n - 1); }"
            " public static void main(String[] a) { System.exit(f(300000)); } }"
        ),
    ),
    "Pascal": ("starter.pas", "function f: integer; begin result := 7 end; begin halt(f) end."),
    "C#": (
        "starter.cs",
        "class A { static int Main() => (int)new System.Numerics.BigInteger(7); }",
    ),
}


@pytest.mark.parametrize("language", PROBES)
def test_the_guide_builds_a_source_as_the_judge_does(kit, language):
    name, source = PROBES[language]
    (kit.folder / name).write_text(source)
    build, test, _ = kit.commands(language)
    assert kit.run(*build).returncode == 0
    assert "exited with code 7" in kit.tool("--tests", "1", *test[2:]).stdout
    assert "exited with code 7" in kit.judge("run", "--tests", "1", "--", name).stdout


def test_the_pascal_starter_keeps_to_what_both_dialects_know(kit):
    # PascalABC.NET has neither. Free Pascal must still find its mode, even with no flags.
    assert not re.search(r"qword|\{\$", kit.read("starter.pas"))
    assert kit.run("fpc", "starter.pas").returncode == 0
    assert kit.tool("--tests", "1", "--m", "2000", "--", "./starter").returncode == 0
