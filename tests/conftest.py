import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def real_corpus(tmp_path_factory):
    """Unpack one of the research corpora by name, or skip the test."""
    folder = tmp_path_factory.mktemp("corpora")

    def unpack(name):
        archive = DATA / f"{name}.tar.xz"
        if not archive.exists():
            pytest.skip(f"the research corpus {name} is not in ../shared/data")
        if not (folder / name).exists():
            with tarfile.open(archive) as tar:
                tar.extractall(folder, filter="data")
        return folder / name

    return unpack


@pytest.fixture(scope="session")
def run():
    """Run the command as a user does, and check its exit status."""

    def call(*arguments, status=0, **environment):
        command = [sys.executable, "-m", "whowrote", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | environment)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return call
