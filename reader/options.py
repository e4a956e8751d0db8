"""The options and limits that every interface shares."""

import os
import re
import tomllib
from functools import cache

from reader.errors import InputError
from reader.paths import ASSETS

LEVELS = ("light", "plain", "easiest")
DECODINGS = ("greedy", "beam", "sample")
METHODS = ("t5", "split", "phrases", "pivot", "llm", "words")
# About 170,000 words: more than most whole books.
LONGEST_TEXT_CHARACTERS = 1_000_000
TOO_LONG = f"The text is too long. The limit is {LONGEST_TEXT_CHARACTERS:,} characters at a time."


@cache
def _switched_on() -> dict[str, bool]:
    """Every start asks, so only the keys above a file's first table are parsed."""
    packs = {path.parent.name: path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob("*/language.toml"))}
    return {code: tomllib.loads(text.partition("\n[")[0]).get("enabled", False) for code, text in packs.items()}


def languages() -> list[str]:
    """The codes of the languages that readers get. A pack that is still on trial has to be asked for."""
    on_trial = os.environ.get("PLAINREAD_TRIAL_LANGUAGES", "").split(",")
    return [code for code, enabled in _switched_on().items() if enabled or code in on_trial]


def check_options(level: object, language: object, decoding: object, method: object = None) -> None:
    if method is not None and not (isinstance(method, str) and set(method.split("+")) <= set(METHODS)):
        raise InputError(f"The method must be one of: {', '.join(METHODS)}. Join several with +.")
    if level not in LEVELS:
        raise InputError(f"The level must be one of: {', '.join(LEVELS)}.")
    if decoding not in DECODINGS:
        raise InputError(f"The decoding must be one of: {', '.join(DECODINGS)}.")
    if language is not None and not (
        isinstance(language, str) and re.fullmatch(r"[A-Za-z]{2,3}([-_]\w{1,8}){0,3}", language)
    ):
        raise InputError("The language must be a code such as en or en-GB.")


def check_speed(speed: object) -> float:
    if isinstance(speed, bool) or not isinstance(speed, int | float) or not 0.5 <= speed <= 2:
        raise InputError("The speed must be a number from 0.5 to 2.")
    return speed


def check_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError("The text must be a string.")
    if len(text) > LONGEST_TEXT_CHARACTERS:
        raise InputError(TOO_LONG)
    if re.search(r"[\ud800-\udfff]", text):
        raise InputError("The text has a broken character (half of a surrogate pair).")
    return text
