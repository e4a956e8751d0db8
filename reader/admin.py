"""The administrator's settings: one file for the whole computer. See "Settings for a school" in docs/reader.md.

It is read for each request, so a change holds at once, even in a host that is running.
"""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypedDict

from reader.errors import PlainreadError
from reader.options import LEVELS, languages

NAMES = ("level", "language", "history")
LARGEST_BYTES = 100_000
_ON, _OFF = ("on", "yes", "true", "1"), ("off", "no", "false", "0")
# Notepad adds .txt to the name that is typed, and Windows then hides it.
_FILE_NAME = re.compile(r"settings(?:\.ini){0,2}(?:\.txt){0,2}", re.IGNORECASE)
_QUOTES = " \t\xa0\"'“”„‘’«»[]"


class SettingsError(PlainreadError):
    """Nothing is rewritten and no history is kept until the file is mended: it may have held a lock."""

    def __init__(self, file: Path, cause: str) -> None:
        detail = f"{file}: {cause}"
        super().__init__(f"The settings for this computer need fixing. Tell your IT person: {detail}")


class Limits(TypedDict):
    level: str
    hint: str | None
    only: str | None


@dataclass(frozen=True)
class Settings:
    level: str = "plain"
    language: str | None = None
    history: bool = True
    locked: tuple[str, ...] = ()

    def level_for(self, asked: str | None) -> str:
        return self.level if asked is None or "level" in self.locked else asked

    def history_for(self, asked: bool | None) -> bool:
        return self.history if asked is None or "history" in self.locked else asked

    def language_for(self, asked: str | None) -> str | None:
        return self.language if not asked or "language" in self.locked else asked

    @property
    def only(self) -> str | None:
        """The one language that may be rewritten."""
        return self.language if "language" in self.locked else None

    def limits(self, level: str | None, hint: str | None) -> Limits:
        """What every interface passes to `Simplifier.stream`."""
        return {"level": self.level_for(level), "hint": hint or self.language, "only": self.only}


def settings_folder() -> Path:
    """No environment variable has a say in it, since a pupil can set those."""
    if sys.platform == "win32":
        import winreg

        folders = r"SOFTWARE\Microsoft\Windows\CurrentVersion\Explorer\Shell Folders"
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, folders) as key:
            return Path(winreg.QueryValueEx(key, "Common AppData")[0], "Plainread")
    return Path("/Library/Application Support/Plainread" if sys.platform == "darwin" else "/etc/plainread")


def _file_in(folder: Path) -> Path | None:
    try:
        found = sorted(path for path in folder.iterdir() if _FILE_NAME.fullmatch(path.name))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SettingsError(folder, f"{error.strerror}. Every user must be able to read this folder.") from None
    if len(found) > 1:
        raise SettingsError(folder, f"It has both {found[0].name} and {found[1].name}. Keep one of them.")
    return found[0] if found else None


def settings_file() -> Path | None:
    """PLAINREAD_SETTINGS names a file to try out. It counts only on a computer that has none of its own."""
    trial = os.environ.get("PLAINREAD_SETTINGS")
    return _file_in(settings_folder()) or (Path(trial) if trial else None)


def _text(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise SettingsError(file, f"{error.strerror}. Every user must be able to read this file.") from None
    if len(data) > LARGEST_BYTES or data.startswith((b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SettingsError(file, "It is not plain text. Save it with Notepad or another text editor.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    # Names and values are ASCII, so a comment's code page does not matter. PowerShell's >> adds UTF-16 to any file.
    return data.replace(b"\0", b"").decode("utf-8", "replace")


def _lines(file: Path) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(_text(file).replace("\ufeff", "").lower().splitlines(), 1):
        # After a value, a semicolon may be a list's: "locked = level; history".
        line = re.sub(r"#.*|^\s*;.*", "", line).strip()
        if line and not re.fullmatch(r"\[(?:plainread|settings)\]", line):
            name, *value = re.split("[=:]", line, maxsplit=1)
            if not value:
                raise SettingsError(file, f"Line {number} must have a name, = and a value, such as: level = plain")
            yield number, name.strip(_QUOTES), value[0].strip(_QUOTES)


def _values(name: str, value: str) -> tuple[list[str], tuple[str, ...]]:
    """What a line says, and what it may say."""
    if name == "locked":
        return re.findall(rf"[^,;{re.escape(_QUOTES)}]+", value), NAMES
    if name == "language":
        return [re.sub(r"[-_][a-z]{2}$", "", value)], tuple(languages())
    return [value], LEVELS if name == "level" else _ON + _OFF


def read_settings() -> Settings:
    if (file := settings_file()) is None:
        return Settings()
    found: dict[str, list[str]] = {}
    for number, name, value in _lines(file):
        if name not in (*NAMES, "locked"):
            raise SettingsError(file, f'Line {number} names "{name:.30}". Use level, language, history or locked.')
        values, allowed = _values(name, value)
        if wrong := [one for one in values if one not in allowed]:
            raise SettingsError(file, f'Line {number} says "{wrong[0]:.30}". For {name}, use: {", ".join(allowed)}.')
        if name != "locked" and found.get(name, values) != values:
            raise SettingsError(file, f"Line {number} sets {name} a second time. Keep one of the two lines.")
        found.setdefault(name, []).extend(one for one in values if one not in found[name])
    locked = tuple(found.pop("locked", ()))
    if unset := [name for name in locked if name not in found]:
        raise SettingsError(file, f"It locks {unset[0]}, but does not set it. Add a line: {unset[0]} = ...")
    chosen = {name: values[0] for name, values in found.items()}
    return Settings(chosen.get("level", "plain"), chosen.get("language"), chosen.get("history", "on") in _ON, locked)


def settings_json() -> dict[str, object]:
    """For a screen to show. A broken file locks everything."""
    try:
        settings = read_settings()
    except SettingsError as error:
        return {"settings": asdict(Settings(history=False, locked=NAMES)) | {"error": str(error)}, "languages": []}
    return {"settings": asdict(settings), "languages": [settings.only] if settings.only else languages()}


def level_in_force(asked: str | None) -> str:
    """For the command line, which says so when a lock overrules it."""
    level = read_settings().level_for(asked)
    if asked not in (None, level):
        print(f"The level is locked to {level} on this computer, so {asked} is not used.", file=sys.stderr)
    return level


def describe_settings() -> str:
    """One line for `plainread doctor`. Raises SettingsError."""
    settings, file = read_settings(), settings_file()
    if file is None:
        return f"None are set. They would go in {settings_folder() / 'settings.ini'}."
    values = settings.level, settings.language or "the reader's own", "on" if settings.history else "off"
    said = (
        f"{name} {value}{' (locked)' * (name in settings.locked)}" for name, value in zip(NAMES, values, strict=True)
    )
    return f"{file}: {', '.join(said)}."
