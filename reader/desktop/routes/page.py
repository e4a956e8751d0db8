"""The page's own files, and the way that it gets the token."""

from contextlib import suppress
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, send_from_directory

from reader.admin import SettingsError, read_settings
from reader.desktop.routes.fields import field, text
from reader.desktop.store import Store
from reader.desktop.tickets import LAUNCH_SECONDS, RELOAD_SECONDS, Tickets
from reader.host.address import Address
from reader.host.exchange import json_body
from reader.paths import EXTENSION

WEB = Path(__file__).parent.parent / "web"
# Windows' registry often calls a script text/plain, and browsers then refuse it.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".woff2": "font/woff2",
    ".json": "application/json",
}
# A handout brings its own style element to the printer.
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _send(folder: Path, name: str) -> Response:
    response = send_from_directory(folder, name, mimetype=MEDIA_TYPES.get(Path(name).suffix) or abort(404))
    response.headers.update(HEADERS)
    return response


def add_page(routes: Blueprint, address: Address, store: Store) -> None:
    tickets = Tickets()

    @routes.get("/desktop/")
    @routes.get("/desktop/<path:name>")
    def page_file(name: str = "index.html") -> Response:
        return _send(WEB, name)

    @routes.get("/extension/reading/<path:name>")
    def reading_file(name: str) -> Response:
        return _send(EXTENSION / "reading", name)

    @routes.post("/desktop/ticket")
    def ticket() -> Response:
        return jsonify(ticket=tickets.issue(field(json_body(), "greeting", dict, {}), LAUNCH_SECONDS))

    @routes.post("/desktop/enter")
    def enter() -> Response:
        if (greeting := tickets.redeem(text(json_body(), "ticket", 100))) is None:
            abort(401, "This page is too old. Open Plainread again.")
        ticket = tickets.issue({}, RELOAD_SECONDS)
        language = str(store.state.settings.get("language") or "")
        # The page reports a broken file itself.
        with suppress(SettingsError):
            language = read_settings().language_for(language) or ""
        return jsonify(token=address.token, greeting=greeting, ticket=ticket, language=language)
