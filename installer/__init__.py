"""Builds the offline installers. Run it with scripts/build-installer."""

import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = PROJECT["version"]
# Downloads and PyInstaller's notes, which make the next build quicker.
CACHE = CHECKOUT / ".cache" / "installer"
