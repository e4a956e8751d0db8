"""Translate with Apertium, a program on this computer. The text travels through pipes alone."""

import shutil
import subprocess
import tomllib
from pathlib import Path

from reader.errors import PlainreadError

PATIENCE_SECONDS = 120


def _apertium(arguments: list[str], text: str = "") -> str:
    try:
        return subprocess.run(
            ["apertium", *arguments],
            input=text,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            check=True,
        ).stdout
    except (subprocess.SubprocessError, UnicodeError):
        # What it printed may quote the reader's text.
        raise PlainreadError("Apertium failed. Install it again, or choose another method.") from None


def translate(directions: list[str], texts: list[str]) -> list[str]:
    if not directions or not texts:
        return texts
    # An empty line ends a sentence, and no word is moved across it.
    text = "\n\n".join(texts)
    for direction in directions:
        text = _apertium(["-u", direction], text)
    translations = [" ".join(part.split()) for part in text.split("\n\n")]
    if len(translations) != len(texts):
        raise PlainreadError("Apertium lost its place in the text. Choose another method.")
    return translations


def read_route(path: Path) -> tuple[list[str], list[str]]:
    """Apertium's directions to English, and back. All of them must be installed."""
    route = tomllib.loads(path.read_text(encoding="utf-8"))
    needed = {*route["there"], *route["back"]}
    if needed and not (shutil.which("apertium") and needed <= set(_apertium(["-l"]).split())):
        raise PlainreadError(
            f"The pivot method needs the Apertium translator, with {', '.join(sorted(needed))}. "
            f"On Debian or Ubuntu, run: sudo apt install {route['packages']}"
        )
    return route["there"], route["back"]
