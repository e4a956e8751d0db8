"""Gather the licence of everything that PyInstaller put in the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import Any

from installer import HERE
from installer.contents import Entry, is_from_system

_NOTICE = re.compile(r"licen[cs]e|copying|notice|copyright|\.spdx\.json$", re.IGNORECASE)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _describe(library: Distribution) -> str:
    about: dict[str, Any] = library.metadata.json
    classed = [line.rpartition(" :: ")[2] for line in about.get("classifier", ()) if line.startswith("License")]
    # The field may hold a name, or a whole text.
    named = about.get("license_expression") or about.get("license", "")
    licence = named if 0 < len(named) < 80 else ", ".join(classed)
    return f"{library.name} {library.version}: {licence or 'see its folder'}."


def _library_notices(sources: set[Path], folder: Path) -> list[str]:
    lines = []
    for library in distributions(path=[sysconfig.get_path("purelib")]):
        files = library.files or []
        # PyInstaller's own loader starts the program.
        if library.name.lower() != "pyinstaller" and not any(Path(file.locate()) in sources for file in files):
            continue
        lines.append(_describe(library))
        for file in files:
            if _NOTICE.search(str(file)) and not file.suffix.startswith(".py") and ".." not in file.parts:
                inside = [part for part in file.parts[1:] if part != "licenses"] or file.parts
                _copy(Path(file.locate()), folder.joinpath(library.name, *inside))
    return sorted(lines, key=str.lower)


def _system_notices(entries: list[Entry], folder: Path) -> list[str]:
    patterns = [f"*/{name}" for name, *_ in filter(is_from_system, entries)]
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True) if patterns else ""
    packages = sorted({line.partition(":")[0] for line in owners.splitlines()})
    for package in packages:
        _copy(Path("/usr/share/doc", package, "copyright"), folder / package / "copyright")
    return [f"{package}: see its folder." for package in packages]


def write_notices(entries: list[Entry], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "licences", folder)
    places = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    _copy(next(path for place in places for path in place.glob("LICENSE*.txt")), folder / "Python" / "LICENSE.txt")
    lines = [
        f"Python {sys.version.split()[0]}: PSF-2.0. https://www.python.org",
        *_library_notices({Path(source) for _, source, _ in entries if source}, folder),
        *_system_notices(entries, folder),
    ]
    with (folder / "README.txt").open("a", encoding="utf-8") as file:
        print(*lines, sep="\n", file=file)
