"""Settings, recent documents and "My words"."""

import json

from flask import Blueprint, Response, jsonify

from reader.admin import settings_json
from reader.desktop.routes.fields import field, text
from reader.desktop.store import Store, Word
from reader.documents import SUFFIXES
from reader.documents.limits import LARGEST_DOCUMENT_BYTES, TOO_BIG
from reader.errors import InputError
from reader.host.exchange import json_body
from reader.options import check_text

LONGEST_CHARACTERS = 2000


def add_history(routes: Blueprint, store: Store) -> None:
    @routes.post("/desktop/state")
    def state() -> Response:
        files = {"suffixes": SUFFIXES, "largest": LARGEST_DOCUMENT_BYTES, "tooBig": TOO_BIG}
        given = settings_json()
        return jsonify(store.summary() | {"files": files, "admin": given["settings"], "languages": given["languages"]})

    @routes.post("/desktop/settings")
    def settings() -> Response:
        chosen = field(json_body(), "settings", dict)
        try:
            text({"settings": json.dumps(chosen, allow_nan=False)}, "settings", LONGEST_CHARACTERS)
        except ValueError:
            raise InputError("These settings cannot be kept.") from None
        with store.changing() as kept:
            kept.settings = chosen
        return jsonify(trouble=store.trouble)

    @routes.post("/desktop/history")
    def history() -> Response:
        on = field(json_body(), "on", bool)
        with store.changing() as kept:
            kept.history = on
        return state()

    @routes.post("/desktop/clear")
    def clear() -> Response:
        with store.changing() as kept:
            kept.recents, kept.words = [], []
        return state()

    @routes.post("/desktop/forget")
    def forget() -> Response:
        key = text(json_body(), "key", 64)
        with store.changing() as kept:
            kept.recents = [recent for recent in kept.recents if recent.key != key]
        return state()

    @routes.post("/desktop/word")
    def word() -> Response:
        body = json_body()
        substitutes = [check_text(one)[:LONGEST_CHARACTERS] for one in field(body, "substitutes", list)[:10]]
        entry = Word(text(body, "word", LONGEST_CHARACTERS), text(body, "explanation", LONGEST_CHARACTERS), substitutes)
        entry.language = text(body, "language", LONGEST_CHARACTERS, "en")
        keep = field(body, "keep", bool) and bool(store.keeps_history())
        with store.changing() as kept:
            kept.words = [entry] * keep + [old for old in kept.words if old != entry]
        return jsonify(trouble=store.trouble)
