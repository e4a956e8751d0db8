"""Open a document, and give the window its parts, rewrites, marks, search hits and handouts."""

import base64
import time
from dataclasses import asdict
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, jsonify

from reader.desktop.parts import block_json
from reader.desktop.routes.fields import choice, field, number, text
from reader.desktop.saving import handout_lines
from reader.desktop.search import search
from reader.desktop.shelf import Shelf
from reader.desktop.store import Store
from reader.errors import InputError
from reader.handouts import MEDIA_TYPES, ORIGINAL, levels_in_force
from reader.host.exchange import client_left, json_body, stream
from reader.host.loader import Loader
from reader.options import LEVELS, LONGEST_TEXT_CHARACTERS, check_speed, check_text

# Reading ahead shares the processor with the model, so it is done a little at a time.
OUTLINE_SECONDS = 0.2
RELOAD_SECONDS = 30
LONGEST_NAME_CHARACTERS = 500
LONGEST_CORRECTION_CHARACTERS = 5000
MOST_HITS = 200


def add_documents(routes: Blueprint, shelf: Shelf, store: Store, loader: Loader) -> None:
    def source_in(body: dict[str, Any]) -> tuple[bytes | Path, str]:
        if "path" in body:
            path = Path(field(body, "path", str))
            return path, path.name.encode(errors="replace").decode()
        if "upload" in body:
            return shelf.received(field(body, "upload", str)), text(body, "name", LONGEST_NAME_CHARACTERS)
        # The mark says that this is UTF-8 text, whatever its first letters look like.
        return check_text(body.get("text")).encode("utf-8-sig"), ""

    @routes.post("/desktop/upload")
    def upload() -> Response:
        body = json_body()
        try:
            data = base64.b64decode(field(body, "data", str), validate=True)
        except ValueError:
            raise InputError('"data" must be base64.') from None
        return jsonify(upload=shelf.receive(field(body, "upload", str, ""), data))

    @routes.post("/desktop/open")
    def open_() -> Response:
        body = json_body()
        if "recent" in body:
            return jsonify(document=shelf.reopen(field(body, "recent", str), client_left()))
        return jsonify(document=shelf.open(*source_in(body), field(body, "remember", bool, True), client_left()))

    @routes.post("/desktop/<handle>/about")
    def about(handle: str) -> Response:
        document = shelf.get(handle)
        recent = document.recent
        return jsonify(
            title=recent.title,
            name=recent.name,
            language=document.language,
            place=recent.place,
            corrections=recent.corrections,
        )

    @routes.post("/desktop/<handle>/close")
    def close(handle: str) -> Response:
        shelf.close(handle)
        return jsonify({})

    @routes.post("/desktop/<handle>/leave")
    def leave(handle: str) -> Response:
        shelf.close_unless_used(handle, RELOAD_SECONDS)
        return jsonify({})

    @routes.post("/desktop/<handle>/outline")
    def outline(handle: str) -> Response:
        document, body, deadline = shelf.get(handle), json_body(), time.monotonic() + OUTLINE_SECONDS
        first = last = int(number(body, "from"))
        ahead = field(body, "ahead", bool, False)
        while document.part(last, client_left()) and ahead and time.monotonic() < deadline:
            last += 1
        complete = document.complete
        parts = [part.outline() for part in document.parts[first:]]
        return jsonify(parts=parts, complete=complete, trouble=document.error)

    @routes.post("/desktop/<handle>/part")
    def part(handle: str) -> Response:
        document = shelf.get(handle)
        found = document.part(int(number(json_body(), "number")), client_left()) or abort(404, "There is no such part.")
        known = (done.get(one) for done in map(document.known, LEVELS) for b in found.blocks for one in b.texts)
        blocks = [block_json(block, document.language) for block in found.blocks]
        return jsonify(blocks=blocks, known=[asdict(one) for one in known if one])

    @routes.post("/desktop/<handle>/rewrite")
    def rewrite(handle: str) -> Response:
        document, body, left = shelf.get(handle), json_body(), client_left()
        level, source = choice(body.get("level"), LEVELS), check_text(body.get("text"))
        return jsonify(
            asdict(
                next(document.rewrite(loader.wait(left), level, [source], left, field(body, "background", bool, False)))
            )
        )

    @routes.post("/desktop/marks")
    def marks() -> Response:
        body = json_body()
        sentences = list(map(check_text, field(body, "sentences", list)))
        hints = chain(map(check_text, field(body, "languages", list, [])), repeat(""))
        pairs, simplifier = list(zip(sentences, hints, strict=False)), loader.wait(client_left())
        from reader.desktop.marks import marks_in

        return stream({"marks": marks_in(simplifier, *pair)} for pair in pairs)

    @routes.post("/desktop/<handle>/place")
    def place(handle: str) -> Response:
        document, at = shelf.get(handle), number(json_body(), "place")
        with store.changing():
            document.recent.place = at
        return jsonify(trouble=store.trouble)

    @routes.post("/desktop/<handle>/correct")
    def correct(handle: str) -> Response:
        """An empty text takes the correction away."""
        document, body = shelf.get(handle), json_body()
        level, source = choice(body.get("level"), LEVELS), text(body, "source", LONGEST_TEXT_CHARACTERS)
        wording = text(body, "text", LONGEST_CORRECTION_CHARACTERS)
        with store.changing():
            texts = document.recent.corrections.get(level, {}) | {source: wording}
            document.recent.corrections |= {level: {old: new for old, new in texts.items() if new}}
        return jsonify(trouble=store.trouble)

    @routes.post("/desktop/<handle>/search")
    def find(handle: str) -> Response:
        document, body = shelf.get(handle), json_body()
        if not (query := text(body, "query", LONGEST_NAME_CHARACTERS).strip()):
            raise InputError("Type a word to find.")
        level = choice(body.get("level", ""), ("", *LEVELS))
        return stream(islice(search(document, query, level, client_left()), MOST_HITS))

    @routes.post("/desktop/<handle>/handout")
    def handout(handle: str) -> Response:
        document, body, left = shelf.get(handle), json_body(), client_left()
        levels = levels_in_force([choice(level, (ORIGINAL, *LEVELS)) for level in field(body, "levels", list)])
        if not levels:
            raise InputError("Tick one level or more.")
        options = (
            choice(body.get("format"), MEDIA_TYPES),
            field(body, "glossary", bool),
            check_speed(body.get("speed", 1)),
        )
        return stream(handout_lines(document, loader.wait(left), levels, *options, left))
