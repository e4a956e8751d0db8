"""Windows' Python on Linux, so that the Windows installer can be built and tried without Windows."""

import shutil
import subprocess
import sys
from pathlib import Path

from installer import CACHE, CHECKOUT

PYTHON = CACHE / "windows-python"
PYTHON_VERSION = "3.11"
# Wine 8 lacks this library, which Rust's code wants. It passes the one call on to its older twin, and is never shipped.
STAND_IN = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def _run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def make_prefix(prefix: Path, user: str = "builder") -> list[str]:
    """A Windows 10 of its own, made once. Returns what to put before a command to run it there."""
    # numpy needs more of the C library than Wine's has. Wine would also add to this computer's own menus.
    overrides = "WINEDLLOVERRIDES=ucrtbase=n,b;winemenubuilder.exe,mscoree,mshtml=d"
    inside = ["env", "-i", "PATH=/usr/bin", "LANG=C.UTF-8", f"HOME={prefix.parent}", f"USER={user}"]
    inside += [f"WINEPREFIX={prefix}", "WINEDEBUG=-all", overrides]
    system = prefix / "drive_c" / "windows" / "system32"
    if not (system / "bcryptprimitives.dll").exists():
        _run(*inside, "wine", "winecfg", "-v", "win10")
        _run(*inside, "wineserver", "--wait")
        (system / "ucrtbase.dll").unlink()
        shutil.copyfile(PYTHON / "ucrtbase.dll", system / "ucrtbase.dll")
        (exports := prefix / "bcryptprimitives.def").write_text(STAND_IN)
        _run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", system / "bcryptprimitives.dll", exports)
    return inside


def python() -> list[str]:
    if not (PYTHON / "python.exe").exists():
        where = "--platform", "win-64", "--prefix", PYTHON, "--channel", "conda-forge"
        _run("micromamba", "create", "--quiet", "--yes", *where, f"python={PYTHON_VERSION}")
    target = (
        "--python-platform",
        "windows",
        "--python-version",
        PYTHON_VERSION,
        "--target",
        PYTHON / "Lib/site-packages",
    )
    wanted = "--requirements", CHECKOUT / "pyproject.toml", "--extra", "installer"
    _run(sys.executable, "-m", "uv", "pip", "install", "--quiet", *target, *wanted)
    libraries = ";".join(f"Z:{folder}" for folder in (PYTHON, PYTHON / "Library" / "bin"))
    program = str(PYTHON / "python.exe")
    return [*make_prefix(CACHE / "wine"), f"WINEPATH={libraries}", "wine", program]
