"""An installer's folder, and the administrator's settings."""

import os
from collections.abc import Iterator
from pathlib import Path

from reader.admin import SettingsError, describe_settings
from reader.checkup import Finding
from reader.model.pack import REINSTALL, checksum

CHECKSUMS = "SHA256SUMS"
MOST_NAMED = 10


def check_files(folder: Path) -> Iterator[Finding]:
    try:
        listed = [line.partition("  ") for line in (folder / CHECKSUMS).read_text("utf-8", "replace").splitlines()]
    except OSError:
        listed = []
    wrong = [
        name
        for digest, _, name in listed
        if not (os.path.isfile(folder / name) and checksum(folder / name) == digest)  # noqa: PTH113
    ]
    for name in wrong[:MOST_NAMED] if listed else [CHECKSUMS]:
        yield "problem", f"{folder / name} is damaged or missing. {REINSTALL}"
    if len(wrong) > MOST_NAMED:
        yield "problem", f"So are {len(wrong) - MOST_NAMED} more files."
    if listed and not wrong:
        yield "ok", f"All {len(listed):,} files in {folder} are whole."


def check_settings() -> Iterator[Finding]:
    try:
        yield "ok", f"Settings: {describe_settings()}"
    except SettingsError as error:
        yield "problem", str(error)
