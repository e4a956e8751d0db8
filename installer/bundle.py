"""The folder that every installer carries: the frozen program, the finished pack, and their papers."""

import shutil
import subprocess
import sys
from pathlib import Path

from installer import CACHE, CHECKOUT, HERE
from installer.extension import Key, write_extension
from reader.checkup.installation import CHECKSUMS
from reader.cli.progress import ProgressLine
from reader.model.pack import assets_manifest, checksum, open_part, seal
from reader.parts import all_parts


def freeze(work: Path, python: list[str] | None = None) -> Path:
    """Leaves the program in `work`/plainread, and its libraries' licences beside that."""
    # Wine's Python takes relative paths as they are.
    spec, notes, output = (
        str(path.relative_to(CHECKOUT)) for path in (HERE / "plainread.spec", CACHE / f"frozen-{work.name}", work)
    )
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", notes, "--distpath", output]
    command = [*(python or [sys.executable]), "-m", "PyInstaller", *options, spec]
    # Under Wine, Python cannot start with a file for a stream.
    frozen = subprocess.run(command, cwd=CHECKOUT, input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    sys.stderr.buffer.write(frozen.stdout)
    frozen.check_returncode()
    return work / "plainread"


def fill(bundle: Path, work: Path, key: Key) -> None:
    for part in all_parts():
        built = open_part(part, ProgressLine())
        shutil.copytree(built, bundle / "packs" / built.name)
    for folder in sorted(shutil.copytree(CHECKOUT / "assets", bundle / "assets").glob("*/")):
        seal(folder, assets_manifest(folder))
    write_extension(bundle, key)
    shutil.copytree(CHECKOUT / "docs", bundle / "docs")
    shutil.copyfile(CHECKOUT / "LICENSE", bundle / "LICENSE")
    shutil.move(work / "licences", bundle)


def write_checksums(bundle: Path) -> None:
    """For `plainread doctor`, and for `sha256sum --check`."""
    files = sorted(path for path in bundle.rglob("*") if path.is_file())
    lines = "".join(f"{checksum(path)}  {path.relative_to(bundle).as_posix()}\n" for path in files)
    (bundle / CHECKSUMS).write_bytes(lines.encode())


def kilobytes(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*")) // 1024
