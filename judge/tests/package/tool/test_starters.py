"""Each starter, built and tested by the commands that the guides give."""

import html
import re

import pytest


def commands(kit, guide, language):
    row = re.search(f"<tr><td>{re.escape(language)}</td>(.*)</tr>", kit.read(guide))[1]
    return [html.unescape(command).split() for command in re.findall("<code>(.*?)</code>", row)]


@pytest.mark.parametrize("language", ["C++", "Python", "Java", "Pascal", "C#"])
def test_a_starter_earns_a_few_points(kit, language):
    *builds, test = commands(kit, "guide.en.html", language)
    assert commands(kit, "guide.ru.html", language) == [*builds, test]
    for build in builds:
        done = kit.run(*build)
        assert done.returncode == 0, done
    assert test[:3] == ["python3", "testing_tool.py", "--"]
    command = [kit.python if word == "python3" else word for word in test[3:]]
    assert kit.agree("--tests 1 --n 2 --k 4 --m 31", *command)[0]["verdict"] == "OK"
    assert kit.agree("--tests 1 --m 2000", *command)[0]["verdict"] == "OK"
    judged = kit.judge("run", "--tests", "1", "--time-limit", "60", "--", *command)
    assert re.search(r" OK +497 +343 +201\.2 .* 2\.51\n", judged.stdout), judged
