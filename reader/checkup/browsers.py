"""The way from each browser to the relay."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from reader.browsers.framing import frames, read_messages
from reader.browsers.policies import blocks_relay
from reader.browsers.registration import (
    NAME,
    Browser,
    browsers,
    chromium_id,
    launcher,
    launcher_text,
    manifest_in_use,
    manifest_text,
    profile_browser,
)
from reader.checkup import Finding
from reader.errors import InputError
from reader.host.client import START_SECONDS
from reader.paths import INSTALLED, ROOT


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def _our_program(browser: Browser, manifest: Path) -> Path | None:
    """What the manifest starts, if that is this copy of Plainread."""
    if _text(manifest) == manifest_text(browser.name, str(launcher())):
        return launcher() if not launcher().exists() or _text(launcher()) == launcher_text() else None
    with suppress(OSError, ValueError, LookupError, TypeError):
        named = json.loads(_text(manifest))["path"]
        program: Path = manifest.parent / named
        if _text(manifest) == manifest_text(browser.name, named) and program.parent.samefile(ROOT):
            return program
    return None


@cache
def _answers(program: Path) -> bool:
    """Start it as a browser does. The relay answers a request for no path itself, without a host."""
    with suppress(OSError, subprocess.TimeoutExpired, InputError):
        command = [os.fspath(program), f"chrome-extension://{chromium_id()}/"]
        relay = subprocess.run(command, input=frames({"id": 1}), capture_output=True, timeout=START_SECONDS)
        return isinstance(next(read_messages(io.BytesIO(relay.stdout)), None), dict)
    return False


def check_browsers(profile: Path | None) -> Iterator[Finding]:
    mend = "Run: plainread connect" + (f' --profile "{profile}"' if profile else "")
    chosen = [profile_browser(profile)] if profile else browsers()
    known = {browser: manifest for browser in chosen if (manifest := manifest_in_use(browser))}
    if not known:
        yield "note", f"No browser can reach Plainread yet. {mend}"
    for browser, manifest in known.items():
        if not (program := _our_program(browser, manifest)):
            yield "problem", f"{browser.name} points at another copy of Plainread, in {manifest}. {mend}"
        elif not _answers(program):
            yield "problem", f"{browser.name} cannot start {program}. {mend}"
        elif blocks_relay(browser.name):
            yield "problem", f"A policy stops {browser.name}. Add {NAME} to its NativeMessagingAllowlist."
        else:
            yield "ok", f"{browser.name} can reach Plainread."
    if INSTALLED and sys.platform != "darwin":
        yield "note", f"If a browser shows no Simplify button, follow {ROOT / 'browsers' / 'README.txt'}"
