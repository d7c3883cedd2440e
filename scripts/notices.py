#!/usr/bin/env python3
"""Prints the licences of the crates that our programs hold. Usage: scripts/notices.py TARGET"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], text=True)


def main(target: str) -> None:
    tree = cargo("tree", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none", f"--target={target}")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={target}"))
    holders: dict[str, list[str]] = defaultdict(list)
    for package in metadata["packages"]:
        name = f"{package['name']} v{package['version']}"
        if package["source"] and name in linked:
            files = sorted(Path(package["manifest_path"]).parent.glob("LICEN[CS]E*"))
            texts = [file.read_text(errors="replace") for file in files if file.is_file()]
            for text in texts or [f"Under {package['license']}; see {package['repository']}"]:
                holders[text.strip()].append(name)
    print("These programs hold Rust's standard library (MIT or Apache-2.0), the system's C library")
    print("(glibc, LGPL-2.1, on Linux; MinGW-w64's on Windows), and the crates below.")
    for text, names in holders.items():
        print(f"\n==== {', '.join(names)}\n\n{text}")


if __name__ == "__main__":
    main(sys.argv[1])
