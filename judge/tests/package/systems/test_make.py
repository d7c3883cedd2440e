"""The script behind `make package`, and the judging of the solutions that it ships."""

import subprocess
from pathlib import Path

from support import JUDGE, ROOT, run

GENERATOR = Path(JUDGE).with_name("chomp-generator")


def test_it_follows_the_tables_and_keeps_what_was_there(tmp_path):
    run(GENERATOR, "tables", "--n=6", "--k=2", "--endgame-cells=8", "--out", tmp_path / "t.bin")
    generator = tmp_path / "generator"
    generator.write_text(f'#!/bin/sh\nexec "{GENERATOR}" "$@" --tables "{tmp_path}/t.bin"\n')
    generator.chmod(0o755)
    folder = tmp_path / "out/package"
    for name in "package", "package-1":
        (tmp_path / "out" / name).mkdir(parents=True)
        (tmp_path / "out" / name / "seed.txt").write_text(name)

    def make(*options):
        command = [ROOT / "scripts/package", JUDGE, generator, folder, "--tests=2", *options]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def seeds():
        return {path.name: (path / "seed.txt").read_text() for path in folder.parent.iterdir()}

    run(generator, "bundle", "--language=cpp", "--out", tmp_path / "small.cpp", cwd=ROOT)
    refused = make("--solution", tmp_path / "small.cpp", "--n=7")
    assert refused.returncode == 2 and "small.cpp must get full marks" in refused.stderr
    assert seeds() == {"package": "package", "package-1": "package-1"}

    made = make("--solution", tmp_path / "small.cpp")
    assert made.returncode == 0 and "not tried" not in made.stderr, made.stderr
    seed = made.stdout.removeprefix("seed ")
    assert seeds() == {"package": seed, "package-1": "package-1", "package-2": "package"}
    assert (folder / "dmoj/tests/01.in").read_text().startswith("1\n6 2 ")
