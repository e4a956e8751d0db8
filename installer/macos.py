"""The macOS bundle. Untested: it has not been built or run on a Mac."""

import platform
import subprocess
from pathlib import Path

from installer import VERSION
from installer.bundle import fill, freeze, write_checksums
from installer.extension import Key


def build(work: Path, key: Key, quick: bool) -> Path:
    app = freeze(work).with_name("Plainread.app")
    resources = app / "Contents" / "Resources"
    fill(resources, work, key)
    write_checksums(resources)
    # The new files broke PyInstaller's ad hoc signature. Only the outer one is made again, so the checksums hold.
    subprocess.run(["codesign", "--force", "--sign", "-", app], check=True)
    archive = work / f"plainread-{VERSION}-macos-{platform.machine()}-untested.zip"
    level = ["--zlibCompressionLevel", "1" if quick else "9"]
    subprocess.run(["ditto", "-c", "-k", "--keepParent", *level, app, archive], check=True)
    return archive
