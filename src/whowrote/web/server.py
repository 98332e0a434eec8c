"""Starts and stops the server."""

import logging
import secrets
import signal
import socket
import threading
import warnings
import webbrowser
from contextlib import suppress
from pathlib import Path

from waitress.server import create_server

from whowrote.errors import InputError
from whowrote.progress import log
from whowrote.storage import scratch_folder
from whowrote.web import uploads
from whowrote.web.app import create_app
from whowrote.web.guard import LOOPBACK
from whowrote.web.workspace import Workspace

STOP_SECONDS = 60
"""How long a running job gets to end its worker processes. A second Ctrl-C cuts that short."""


def serve(port: int, browse: bool, cache: bool) -> None:
    """Serve until Ctrl-C, SIGTERM or the closing of the terminal."""
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP"):
            signal.signal(number, signal.default_int_handler)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request has to wait.
    warnings.filterwarnings("ignore", r"\d+ tasks", module="joblib")  # It warns of the work that Cancel drops.
    secret = secrets.token_urlsafe(24)
    with suppress(KeyboardInterrupt), _listen(port) as listener, scratch_folder() as folder:
        workspace = Workspace(cache)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/{secret}/"
        server = create_server(
            create_app(workspace, secret), sockets=[listener], max_request_body_size=uploads.MOST_REQUEST_BYTES
        )
        print(address, flush=True)
        log.info("Open this address in your browser. Whoever has it can read your texts. Press Ctrl-C here to stop.")
        if browse:
            _open_in_browser(address, folder)
        try:
            server.run()
        finally:
            workspace.cancel(STOP_SECONDS)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"Cannot use port {port}: {error.strerror}. Leave out --port to take a free one.") from error


def _open_in_browser(address: str, private: Path) -> None:
    """By way of a private file, since other users can read the arguments that a browser was started with."""
    door = private / "open.html"
    door.write_text(f'<meta http-equiv="refresh" content="0;url={address}"><a href="{address}">Open whowrote</a>')
    threading.Thread(target=webbrowser.open, args=[door.as_uri()], daemon=True).start()
