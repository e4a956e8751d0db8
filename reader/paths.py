"""Where Plainread's own files and the user's data are."""

import os
import sys
from pathlib import Path

import platformdirs

# An installer's copy is read-only, and has the finished pack.
INSTALLED = hasattr(sys, "frozen")
_PACKAGE = Path(__file__).parent
if INSTALLED:
    _PROGRAMS = Path(sys.executable).resolve().parent
    ROOT = _PROGRAMS.parent / "Resources" if sys.platform == "darwin" else _PROGRAMS
else:
    # A wheel carries the assets inside the package; a checkout has them beside it.
    ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
ASSETS = ROOT / "assets"
EXTENSION = ROOT / "extension"


def home() -> Path:
    """The data folder, which only its owner can open."""
    folder = Path(os.environ.get("PLAINREAD_HOME") or platformdirs.user_data_dir("plainread", False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def packs() -> Path:
    return (ROOT if INSTALLED else home()) / "packs"
