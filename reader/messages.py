"""The words that Python itself puts before a reader, from the catalogues that the screens use."""

import json
from functools import cache

from reader.paths import EXTENSION

CATALOGUES = EXTENSION / "reading" / "messages"


@cache
def _catalogue(language: str) -> dict[str, str]:
    found = [path for path in CATALOGUES.glob("*.json") if path.stem == language]
    return json.loads(found[0].read_bytes()) if found else {}


def say(message: str, language: str, *values: str) -> str:
    """In English, for a language without a catalogue."""
    return _catalogue(language).get(message, message).format(*values)
