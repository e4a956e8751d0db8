"""scripts/build-installer: one file that installs Plainread on a computer with no internet and no Python."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from installer import CHECKOUT, debian, macos, windows
from installer.extension import open_key
from reader.errors import PlainreadError
from reader.model.pack import checksum

LARGEST_BYTES = 1_000_000_000
# Each target's builder, and the systems that it runs on.
TARGETS = {
    "linux": (debian.build, ("linux",)),
    "windows": (windows.build, ("win32", "linux")),
    "macos": (macos.build, ("darwin",)),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/build-installer", description="Build an offline installer.")
    parser.add_argument("target", choices=TARGETS)
    key = platformdirs.user_config_path("plainread-build", False) / "extension-key.pem"
    parser.add_argument("--key", type=Path, default=key, help=f"signs the extension; made if absent (default: {key})")
    parser.add_argument("--out", type=Path, default=CHECKOUT / "dist", metavar="DIR", help="(default: dist)")
    parser.add_argument("--quick", action="store_true", help="compress lightly, for a trial")
    args = parser.parse_args()
    build, systems = TARGETS[args.target]
    if sys.platform not in systems:
        parser.error(f"The {args.target} installer cannot be built on this system.")
    os.umask(0o022)
    work = CHECKOUT / "build" / "installer" / args.target
    shutil.rmtree(work, ignore_errors=True)
    for folder in work, args.out:
        folder.mkdir(parents=True, exist_ok=True)
    built = Path(shutil.move(made := build(work, open_key(args.key), args.quick), args.out / made.name))
    shutil.rmtree(work)
    built.with_name(f"{built.name}.sha256").write_bytes(f"{checksum(built)}  {built.name}\n".encode())
    print(f"{built}: {built.stat().st_size / 1e6:.0f} MB")
    if built.stat().st_size > LARGEST_BYTES and not args.quick:
        raise PlainreadError("That is over the limit of 1 GB.")


try:
    main()
except (PlainreadError, OSError, subprocess.CalledProcessError) as error:
    sys.exit(f"build-installer: {error}")
