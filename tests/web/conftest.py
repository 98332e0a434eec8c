import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from whowrote.storage import RESOURCES


@pytest.fixture(scope="session")
def demo():
    return RESOURCES / "demo"


@pytest.fixture(scope="module")
def start_server(tmp_path_factory):
    """Start `whowrote serve` as a user does, with a temporary folder of its own."""
    started = []

    def start(*arguments, **environment):
        scratch = tmp_path_factory.mktemp("scratch")
        process = subprocess.Popen(
            [sys.executable, "-m", "whowrote", "serve", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"TMPDIR": str(scratch)} | environment,
        )
        started.append(process)
        address = process.stdout.readline().strip()
        assert address, process.stderr.read()
        return SimpleNamespace(process=process, address=address, scratch=scratch)

    yield start
    for process in started:
        process.kill()
        process.communicate()
