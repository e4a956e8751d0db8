"""The pack: models, word indexes and voices, built once from published models and our assets.

Each part is built under a lock in a scratch folder, then renamed into place, so it is whole or absent. Its
name holds a checksum of what it was built from, so new assets get a new part.
"""

import errno
import hashlib
import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import xxhash

from reader.errors import PackError
from reader.paths import ASSETS, INSTALLED, packs

Progress = Callable[[str, float], None]  # What is being done, and the share of it that is done.
# Raise it when the same assets must be built differently.
FORMAT = b"3"
SET_UP_BYTES = 2_200_000_000
NEEDS_SPACE = f"Setting up needs {SET_UP_BYTES / 1e9} GB. Free some space, then try again."
MANIFEST = "checksums.json"
REINSTALL = "Install Plainread again."


@dataclass(frozen=True)
class Part:
    name: str
    sources: tuple[Path, ...]
    build: Callable[[Path, Progress], None]  # Fills an empty folder with files.

    def folder(self) -> Path:
        """Where it belongs, built or not."""
        digest = xxhash.xxh3_64_hexdigest(FORMAT + "".join(map(_fingerprint, self.sources)).encode())
        return packs() / f"{self.name}-{digest[:12]}"


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fingerprint(path: Path) -> str:
    """Quick enough to look for damage at every start."""
    with path.open("rb") as file:
        return str(hashlib.file_digest(file, xxhash.xxh3_128).hexdigest())


def seal(folder: Path, manifest: Path | None = None) -> None:
    """Record each file, for `is_whole`."""
    built = {path.relative_to(folder).as_posix(): _fingerprint(path) for path in folder.rglob("*") if path.is_file()}
    (manifest or folder / MANIFEST).write_text(json.dumps(built), encoding="utf-8")


def is_whole(folder: Path, manifest: Path | None = None) -> bool:
    """Compare each file with what was built."""
    try:
        built = json.loads((manifest or folder / MANIFEST).read_text(encoding="utf-8"))
        return bool(built) and all(_fingerprint(folder / name) == digest for name, digest in built.items())
    except (OSError, ValueError, TypeError, AttributeError):
        return False


def _publish(folder: Path, build: Callable[[Path, Progress], None], progress: Progress) -> None:
    scratch = folder.parent / "unfinished"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        build(scratch, progress)
        seal(scratch)
        for path in scratch.iterdir():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        for outdated in folder.parent.glob(folder.name.rpartition("-")[0] + "-*"):
            shutil.rmtree(outdated, ignore_errors=True)
        scratch.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def assets_manifest(folder: Path) -> Path:
    """Beside the folder: one more file inside it could change the names of the parts that are built from it."""
    return folder.with_name(f"{folder.name}-{MANIFEST}")


def _open_installed(part: Part) -> Path:
    # A language also runs files straight from its assets, such as its parser. The installer seals those too.
    if (assets := ASSETS / part.name.partition("-")[0]).is_dir() and not is_whole(assets, assets_manifest(assets)):
        raise PackError(f"{assets} is damaged. {REINSTALL}")
    # A damaged source gives the part a name that nothing has.
    with suppress(OSError):
        if is_whole(folder := part.folder()):
            return folder
    raise PackError(f"The part {part.name} in {packs()} is damaged. {REINSTALL}")


def open_part(part: Part, progress: Progress | None = None) -> Path:
    """The part's folder. A missing or damaged one is built first, but never by an installer's copy."""
    if INSTALLED:
        return _open_installed(part)
    report: Progress = progress or (lambda stage, share: None)
    try:
        folder = part.folder()
        if is_whole(folder):
            return folder
        from filelock import FileLock, Timeout

        folder.parent.mkdir(exist_ok=True)
        lock = FileLock(folder.parent / "building.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            report("Waiting for another Plainread to finish setting up", 0.0)
            lock.acquire()
        try:
            if not is_whole(folder):
                _publish(folder, part.build, report)
        finally:
            lock.release()
    except OSError as error:
        # numpy reports a write that fell short without an errno.
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, None):
            raise PackError(f"The disk is full. {NEEDS_SPACE}") from error
        raise PackError(f"Plainread could not set up its data folder: {error}") from error
    return folder
