import pytest
from support import JUDGE, ROOT, SEED, SMALL, run


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    """What `make package` writes, but for a fixed seed."""
    folder = tmp_path_factory.mktemp("packages")
    solutions = [f"--solution={ROOT}/target/submit/solution.{ending}" for ending in ("cpp", "rs")]
    run(JUDGE, "package", "--format=all", "-o", folder, f"--seed={SEED}", *solutions)
    return folder


@pytest.fixture(scope="session")
def small_packages(tmp_path_factory):
    """A coach's smaller problem, with the spy that the program brings along."""
    folder = tmp_path_factory.mktemp("small")
    run(JUDGE, "package", "--format=all", "-o", folder, f"--seed={SEED}", *SMALL.split())
    return folder
