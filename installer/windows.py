"""The Windows installer. NSIS makes it, from a bundle that was frozen on Windows or under Wine."""

import subprocess
import sys
from pathlib import Path

from PIL import Image

from installer import CHECKOUT, HERE, VERSION, wine
from installer.bundle import fill, freeze, kilobytes, write_checksums
from installer.extension import Key, write_steps
from reader.browsers.registration import REGISTRY_KEYS, manifest_text
from reader.documents import SUFFIXES


def _macro(name: str, rows: list[tuple[str, ...]]) -> str:
    """NSIS has no lists. This runs another macro on each row."""
    lines = ("  !insertmacro ${each} " + " ".join(f'"{cell}"' for cell in row) + "\n" for row in rows)
    return f"!macro {name} each\n{''.join(lines)}!macroend\n"


def make_setup(bundle: Path, work: Path, quick: bool) -> Path:
    relays: list[tuple[str, ...]] = []
    for browser, registry_key in REGISTRY_KEYS.items():
        # On Windows, the program's path may be relative to the manifest.
        manifest = bundle / f"relay-{browser.lower()}.json"
        manifest.write_text(manifest_text(browser, "plainread.exe", bundle / "extension"), encoding="utf-8")
        relays.append((registry_key, manifest.name))
    write_steps(bundle, "windows", "file:///C:/Program%20Files/Plainread")
    write_checksums(bundle)
    icon, setup = work / "plainread.ico", work / f"plainread-{VERSION}-setup.exe"
    defined = {"VERSION": VERSION, "KILOBYTES": kilobytes(bundle), "BUNDLE": bundle, "MUI_ICON": icon}
    facts = [
        f'OutFile "{setup}"\n',
        "SetCompress off\n" if quick else "SetCompressor lzma\n",
        *(f'!define {name} "{value}"\n' for name, value in defined.items()),
        _macro("EachRelay", relays),
        _macro("EachSuffix", [(suffix,) for suffix in SUFFIXES]),
        _macro("EachItem", [("RMDir /r" if path.is_dir() else "Delete", path.name) for path in bundle.iterdir()]),
    ]
    (work / "facts.nsh").write_text("".join(facts), encoding="utf-8-sig")
    script = HERE / "windows" / "plainread.nsi"
    subprocess.run(["makensis", "-V2", f'-X!addincludedir "{work}"', script], check=True)
    return setup


def write_icon(work: Path) -> None:
    with Image.open(CHECKOUT / "extension" / "icons" / "icon-128.png") as picture:
        picture.save(work / "plainread.ico")


def build(work: Path, key: Key, quick: bool) -> Path:
    write_icon(work)
    bundle = freeze(work, None if sys.platform == "win32" else wine.python())
    fill(bundle, work, key)
    return make_setup(bundle, work, quick)
