"""clang-tidy on the C++, which is whole only in a package."""

import pytest
from support import ROOT, TESTLIB, run


@pytest.mark.parametrize(
    "source",
    [
        "kattis/input_validators/validator.cpp",
        "kattis/output_validator/jury.cpp",
        "polygon/files/check.cpp",
        "polygon/files/interactor.cpp",
        "polygon/files/validator.cpp",
        "polygon/solutions/partial.cpp",
        "polygon/solutions/wrong_in_run_1.cpp",
    ],
)
def test_clang_tidy(packages, source):
    config = f"--config-file={ROOT}/judge/package/.clang-tidy"
    run("clang-tidy", "--quiet", config, packages / source, "--", "-std=c++17", "-isystem", TESTLIB)
