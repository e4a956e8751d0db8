"""`plainread doctor`: try each link of the chain, and say how to mend the broken ones."""

import argparse
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout

from reader.browsers.registration import browsers, launcher, launcher_text, manifest_text, profile_browser
from reader.host.address import lock_file, read_address
from reader.host.client import find_host
from reader.model.pack import NEEDS_SPACE, SET_UP_BYTES, is_whole
from reader.parts import first_parts
from reader.paths import home

Finding = tuple[str, str]  # "ok", "note" or "problem", and what was found.
TRIAL = "Applicants are required to notify the department prior to commencing employment."


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_text(encoding="utf-8", errors="replace") == text


def _voice() -> Finding:
    try:
        from reader.speech.voice import voice

        next(voice().speak("Hello."))
    except Exception as error:
        return "problem", f"The voice does not run ({error}). Install Plainread again."
    return "ok", "The voice works."


def _model() -> Iterator[Finding]:
    folders = [part.folder() for part in first_parts()]
    if not all(folder.exists() for folder in folders):
        yield "problem", "The model is not set up yet. With the internet on, run: echo Hello | plainread simplify"
        if shutil.disk_usage(home()).free < SET_UP_BYTES:
            yield "problem", NEEDS_SPACE
    elif damaged := [folder for folder in folders if not is_whole(folder)]:
        yield from (
            ("problem", f"{folder} is damaged. Delete it, and the next run builds it again.") for folder in damaged
        )
    else:
        try:
            from reader.simplifier import Simplifier

            simplifier = Simplifier()
            status = simplifier.simplify(TRIAL)[0].sentences[0].status
        except Exception as error:
            yield "problem", f"The model does not run ({error}). Install Plainread again."
        else:
            provider = simplifier.proposer.network.decoder.get_providers()[0]
            yield "ok", f"The model runs on {provider}. A trial sentence came back {status}."
            yield _voice()
        if downloads := sum(path.stat().st_size for path in (home() / "base").rglob("*") if path.is_file()):
            yield (
                "note",
                f"You may delete {home() / 'base'} ({downloads / 1e9:.1f} GB). An update would download it again.",
            )


def _host() -> Iterator[Finding]:
    if not (host := find_host()):
        try:
            with FileLock(lock_file(), blocking=False):
                pass
        except Timeout:
            process = f"process {address.pid}" if (address := read_address()) else "its process"
            yield "problem", f"The host does not answer. End {process}, or restart the computer."
        else:
            yield "ok", "The host is not running. The extension starts it when it is needed."
        return
    with closing(host):
        status = json.load(host.ask("/v1/status"))
    if status["state"] == "failed":
        yield "problem", f"The host could not load the model. {status['error']}"
    else:
        yield "ok", f"The host is {status['state']} at {host.address.url}."


def _browsers(profile: Path | None) -> Iterator[Finding]:
    chosen = [profile_browser(profile)] if profile else browsers()
    mend = "Run: plainread connect" + (f' --profile "{profile}"' if profile else "")
    known = [browser for browser in chosen if browser.manifest.exists()]
    if not known:
        yield "note", f"No browser can reach Plainread yet. {mend}"
    for browser in known:
        if not os.access(launcher(), os.X_OK):
            yield "problem", f"{browser.name} cannot start {launcher()}. {mend}"
        elif _holds(browser.manifest, manifest_text(browser)) and _holds(launcher(), launcher_text()):
            yield "ok", f"{browser.name} can reach Plainread."
        else:
            yield "problem", f"{browser.name} points at another copy of Plainread. {mend}"


def run(args: argparse.Namespace) -> int:
    print(f"Data folder: {home()}")
    problems = 0
    for check in (_model(), _host(), _browsers(args.profile)):
        for verdict, finding in check:
            print(f"{verdict:8}{finding}", flush=True)
            problems += verdict == "problem"
    return int(problems > 0)
