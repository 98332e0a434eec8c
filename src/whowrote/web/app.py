"""The page's addresses."""

import io
import mimetypes
from typing import IO, Any

from flask import Flask, Request, Response, abort, request, send_file
from werkzeug.exceptions import HTTPException

from whowrote.corpus import language_name
from whowrote.errors import InputError
from whowrote.grammar.pipelines import LANGUAGES
from whowrote.report.pages import environment
from whowrote.tasks.options import OPTIONS
from whowrote.web import text_lists, uploads
from whowrote.web.guard import guard
from whowrote.web.questions import STAGES
from whowrote.web.workspace import ROLES, Workspace

_UNPARSED_LANGUAGES = ("ar", "bg", "cs", "fa", "he", "hi", "hu", "la", "ru", "sk", "sr", "tr", "uk")
Json = dict[str, Any]


class _InMemory(Request):
    """Otherwise each large file holds a descriptor, and a folder of novels has more than a process may."""

    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        return io.BytesIO()


def create_app(workspace: Workspace, secret: str) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and browsers then refuse the scripts.
    app = Flask(__name__, static_url_path=f"/{secret}/static")
    app.request_class = _InMemory
    most = uploads.MOST_REQUEST_BYTES
    app.config.update(MAX_CONTENT_LENGTH=most, MAX_FORM_MEMORY_SIZE=most, MAX_FORM_PARTS=uploads.MOST_FILES)
    guard(app, secret)
    list_address = f"/{secret}/texts/<any{ROLES}:role>"

    @app.get(f"/{secret}/")
    def page() -> str:
        languages = sorted((language_name(code), code) for code in {*LANGUAGES, *_UNPARSED_LANGUAGES})
        template = environment("whowrote.web").get_template("page.html")
        return template.render(
            languages=languages, uploads=uploads, cache=workspace.cache, shared=OPTIONS, stages=STAGES
        )

    @app.get(f"/{secret}/state")
    def state() -> Json:
        return workspace.state()

    @app.get(f"/{secret}/texts")
    def texts() -> Json:
        return {role: text_lists.listed(workspace.lists[role]) for role in ROLES}

    @app.delete(f"/{secret}/texts")
    def clear() -> Json:
        workspace.clear()
        return state()

    @app.post(f"/{secret}/example")
    def example() -> Json:
        workspace.add_example()
        return state()

    @app.get(list_address)
    def preview(role: str) -> Json:
        text = next((text for text in workspace.lists[role].texts if text.id == request.args["id"]), None) or abort(404)
        return text_lists.previewed(text)

    @app.post(list_address)
    def add(role: str) -> Json:
        upload = [(file.filename or "", file.read()) for file in request.files.getlist("files")]
        if not upload:
            raise InputError("No file came. Drop files, or a folder that holds some.")
        workspace.add(role, upload, request.args.get("encoding") or None)
        return state()

    @app.patch(list_address)
    def mend(role: str) -> Json:
        ids, author, language = set(request.form.getlist("id")), *map(request.form.get, ["author", "language"])
        workspace.change(role, lambda texts: text_lists.mended(texts, ids, author, language))
        return state()

    @app.delete(list_address)
    def remove(role: str) -> Json:
        ids = set(request.form.getlist("id"))
        workspace.change(role, lambda texts: text_lists.without(texts, ids))
        return state()

    @app.post(f"/{secret}/job")
    def ask() -> Json:
        workspace.ask(request.form.to_dict())
        return state()

    @app.delete(f"/{secret}/job")
    def cancel() -> Json:
        workspace.cancel()
        return state()

    @app.get(f"/{secret}/answer/<id_>/<name>")
    def answer(id_: str, name: str) -> Response:
        if (outcome := workspace.outcome) is None or outcome.id != id_ or name not in outcome.files:
            abort(404, "This answer is no longer kept. Ask again.")
        content = io.BytesIO(outcome.files[name].content)
        return send_file(content, download_name=name, as_attachment=not name.endswith(".html"))

    app.register_error_handler(InputError, lambda error: _refusal(str(error), 400))
    app.register_error_handler(413, lambda error: _refusal(uploads.TOO_MUCH, 413))
    app.register_error_handler(HTTPException, lambda error: _refusal(error.description, error.code))
    return app


def _refusal(message: str, status: int) -> Response:
    return Response(message, status, mimetype="text/plain")
