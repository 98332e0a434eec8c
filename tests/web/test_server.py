import signal
import socket
import stat
import time
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_it_keeps_to_itself_and_leaves_nothing(start_server, tmp_path, number):
    browser, seen = tmp_path / "browser", tmp_path / "seen"
    browser.write_text(f'#!/bin/sh\necho "$@" > {seen}.part && mv {seen}.part {seen}\n')
    browser.chmod(0o700)
    server = start_server(BROWSER=str(browser))
    address = urlsplit(server.address)
    assert address.hostname == "127.0.0.1"
    with urlopen(Request(server.address + "example", method="POST")) as response:
        assert response.headers["Cache-Control"] == "no-store"
    for _ in range(300):
        if seen.exists():
            break
        time.sleep(0.1)
    assert address.path.strip("/") not in seen.read_text()
    [private] = server.scratch.glob("*-new")
    assert stat.S_IMODE(private.stat().st_mode) == 0o700
    assert seen.read_text().strip() == (private / "open.html").as_uri()
    server.process.send_signal(number)
    assert server.process.wait(30) == 0
    assert "Traceback" not in server.process.stderr.read()
    assert not any(server.scratch.iterdir())


def test_a_port_in_use_is_refused(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot use port" in run("serve", "--no-browser", "--port", taken.getsockname()[1], status=2).stderr
