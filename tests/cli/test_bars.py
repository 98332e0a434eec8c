import contextlib
import os
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")

PROGRAM = """
import time
from whowrote.cli import bars
from whowrote.cli.terminal import reporting
from whowrote.progress import log, stage

bars.QUIET_SECONDS = 0.01
with reporting():
    time.sleep(1)
    with stage("Outer [bold]", 2), stage("Inner", 2):
        log.info("A note")
    print("The result")
    time.sleep(0.3)
"""


def test_a_terminal_shows_work_between_stages_and_nothing_after_the_result():
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    process = subprocess.Popen([sys.executable, "-c", PROGRAM], stdout=terminal, stderr=terminal, env=environment)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):
        while written := os.read(screen, 65536):
            shown += written
    os.close(screen)
    assert process.wait() == 0
    assert all(part in shown for part in (b"Working", b"Outer [bold]", b"Inner", b"A note"))
    assert shown.endswith(b"The result\r\n")
