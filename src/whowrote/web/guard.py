"""Who may ask, and what a browser may do with the answers."""

import secrets

from flask import Flask, Response, abort, request

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; frame-src 'self'; "
    "style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, secret: str) -> None:
    """The secret is in the path, because a cookie would also be sent to other users' servers on this machine."""
    app.config["TRUSTED_HOSTS"] = [LOOPBACK, "localhost"]

    @app.before_request
    def admit() -> None:
        if not secrets.compare_digest(request.path.split("/")[1].encode(), secret.encode()):
            abort(403, "This is not the page's address. Use the whole address that `whowrote serve` printed.")
        if _from_another_site() and request.endpoint != "page":
            abort(403, "Requests from other sites are refused.")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _from_another_site() -> bool:
    """Such a request gets at most the empty page, which is how a link to it is followed."""
    origin = f"http://{request.host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    return request.headers.get("Origin", origin) != origin or site not in ("none", "same-origin")
