import pytest
from support import ROOT, SMALL, package


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    """What `make package` writes, but for a fixed seed."""
    folder = tmp_path_factory.mktemp("packages")
    solutions = [f"--solution={ROOT}/target/submit/solution.{ending}" for ending in ("cpp", "rs")]
    return package(folder, "--format=all", *solutions)


@pytest.fixture(scope="session")
def small_packages(tmp_path_factory):
    """A coach's smaller problem, with the spy that the program brings along."""
    folder = tmp_path_factory.mktemp("small")
    return package(folder, "--format=all", *SMALL.split())
