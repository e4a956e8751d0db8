"""The pack, and everything that runs from it."""

import io
import shutil
from collections.abc import Callable, Iterator

from reader.checkup import Finding
from reader.errors import PlainreadError
from reader.model.pack import NEEDS_SPACE, REINSTALL, SET_UP_BYTES, is_whole, open_part
from reader.options import languages
from reader.parts import all_parts, first_parts
from reader.paths import INSTALLED, home

TRIAL = "Applicants are required to notify the department prior to commencing employment."


def _tried(what: str, attempt: Callable[[], str]) -> Finding:
    try:
        return "ok", attempt()
    except PlainreadError as error:
        return "problem", f"{what} does not run. {error}"
    except Exception as error:
        return "problem", f"{what} does not run ({error}). {REINSTALL}"


def _model() -> str:
    from reader.simplifier import Simplifier

    simplifier = Simplifier()
    status = simplifier.simplify(TRIAL, language="en")[0].sentences[0].status
    # Elsewhere a language's parts are built when it is first met, and the doctor sets nothing up.
    for code in languages() if INSTALLED else ():
        simplifier.simplify(TRIAL, language=code)
    provider = simplifier.proposer.network.decoder.get_providers()[0]
    return f"The model runs on {provider}, for {', '.join(languages())}. A trial sentence came back {status}."


def _installed_parts() -> str:
    return f"The pack is whole: {', '.join(part.name for part in all_parts() if open_part(part))}."


def _voice() -> str:
    from reader.speech.voice import save_audio

    save_audio("Hello.", io.BytesIO())
    return "The voice works."


def _scans() -> str:
    from PIL import Image, ImageDraw

    from reader.documents.pages.ocr import find_lines, read_line

    strip = Image.new("RGB", (200, 48), "white")
    ImageDraw.Draw(strip).text((8, 4), "Hello", "black", font_size=32)
    if not find_lines(strip) or read_line(strip)[0].strip() != "Hello":
        raise ValueError("it misread a trial word")
    return "Scans can be read."


def _built_parts() -> Iterator[Finding]:
    if not all(part.folder().exists() for part in first_parts()):
        yield "problem", "The model is not set up yet. With the internet on, run: echo Hello | plainread simplify"
        if shutil.disk_usage(home()).free < SET_UP_BYTES:
            yield "problem", NEEDS_SPACE
    for part in all_parts():
        if (folder := part.folder()).exists() and not is_whole(folder):
            yield "problem", f"{folder} is damaged. The next run builds it again."


def check_models() -> Iterator[Finding]:
    if INSTALLED:
        yield _tried("The pack", _installed_parts)
    # Trying a part that is not whole would build it.
    elif problems := list(_built_parts()):
        yield from problems
        return
    yield _tried("The model", _model)
    yield _tried("The voice", _voice)
    yield _tried("The reader of scans", _scans)
    if downloads := sum(path.stat().st_size for path in (home() / "base").rglob("*") if path.is_file()):
        yield "note", f"You may delete {home() / 'base'} ({downloads / 1e9:.1f} GB). An update would download it again."
