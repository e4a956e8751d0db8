"""The HTTP interface. See docs/api.md."""

import hmac
from dataclasses import asdict
from itertools import chain, islice
from typing import Any

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from reader.admin import SettingsError, read_settings, settings_json
from reader.desktop.routes import OPEN_ENDPOINTS, desktop_routes
from reader.errors import Cancelled, InputError, PackError
from reader.host.address import Address
from reader.host.exchange import INTERNAL_ERROR, client_left, json_body, log_fault, stream
from reader.host.loader import Loader
from reader.options import LONGEST_TEXT_CHARACTERS, TOO_LONG, check_options, check_speed, check_text
from reader.text.sentences import paragraphs_of

# Room for the longest text with every character escaped as a surrogate pair.
LARGEST_BODY_BYTES = 12 * LONGEST_TEXT_CHARACTERS + 1000


def _body() -> dict[str, Any]:
    body = json_body()
    if isinstance(body.get("text"), str) and len(body["text"]) > LONGEST_TEXT_CHARACTERS:
        abort(413, TOO_LONG)
    check_text(body.get("text"))
    return {name: value for name, value in body.items() if value is not None}


def _hint(body: dict[str, Any]) -> str | None:
    """A page may give any nonsense as its language, and that is no reason to refuse it."""
    return body["hint"] if isinstance(body.get("hint"), str) else None


def create_app(address: Address, loader: Loader) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.register_blueprint(desktop_routes(address, loader))
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY_BYTES

    @app.before_request
    def guard() -> None:
        if request.headers.get("Host") not in (address.authority, address.authority.replace("127.0.0.1", "localhost")):
            abort(403, "Use the address in host.json.")
        if request.headers.get("Origin", address.url) != address.url:
            abort(403, "Web pages cannot use Plainread's host.")
        sent = request.headers.get("Authorization", "").encode()
        is_open = request.endpoint in ("proof", *OPEN_ENDPOINTS)
        if not is_open and not hmac.compare_digest(sent, f"Bearer {address.token}".encode()):
            abort(401, "Send the token from host.json, as Authorization: Bearer TOKEN.")

    @app.after_request
    def keep_private(response: Response) -> Response:
        response.headers.update({"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"})
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> tuple[Response, int]:
        if isinstance(error, HTTPException):
            return jsonify(error=error.description), error.code or 500
        if isinstance(error, SettingsError):
            return jsonify(error=str(error)), 423
        if isinstance(error, InputError | PackError | Cancelled):
            return jsonify(error=str(error)), 400 if isinstance(error, InputError) else 503
        log_fault(error)
        return jsonify(error=INTERNAL_ERROR), 500

    @app.get("/v1/proof")
    def proof() -> Response:
        return jsonify(proof=address.proof(request.args.get("challenge", "")))

    @app.get("/v1/status")
    def status() -> Response:
        return jsonify(loader.status() | settings_json())

    @app.post("/v1/simplify")
    def simplify() -> Response:
        body, left = _body(), client_left()
        language, decoding = body.get("language"), body.get("decoding", "greedy")
        check_options(body.get("level", "plain"), language, decoding, body.get("method"))
        limits = read_settings().limits(body.get("level"), _hint(body))
        results = loader.wait(left).stream(
            list(paragraphs_of(body["text"])),
            language=language,
            decoding=decoding,
            cancelled=left,
            method=body.get("method"),
            background=body.get("background") is True,
            cache=not request.cache_control.no_cache,
            **limits,
        )
        return stream(map(asdict, results))

    @app.post("/v1/speak")
    def speak() -> Response:
        body, left = _body(), client_left()
        speed = check_speed(body.get("speed", 1))
        hint = _hint(body)
        loader.wait(left)
        from reader.speech.voice import voice

        speeches = voice().speak(body["text"], speed, left, hint)
        # The first sentence loads the voice, and a failure to do that is the reply's status.
        return stream(speech.as_json() for speech in chain(list(islice(speeches, 1)), speeches))

    @app.post("/v1/word")
    def word() -> Response:
        body = _body()
        if type(body.get("at")) is not int or not 0 <= body["at"] < len(body["text"]):
            abort(400, '"at" must be the place of a character in the text, counted in code points.')
        card = loader.wait(client_left()).look_up(body["text"], body["at"], _hint(body))
        return jsonify(card=card and asdict(card))

    return app
