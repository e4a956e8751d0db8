"""What the reader keeps between runs: settings, recent documents and looked-up words."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from reader.admin import SettingsError, read_settings
from reader.desktop.files import UNFINISHED_SUFFIX, write_whole

VERSION = 1
MOST_RECENTS = 20
MOST_WORDS = 1000
NEWER = "A newer Plainread saved your history. This one will not use it or add to it."
DAMAGED = "Your history was damaged, so we started again."
NOT_SAVED = "We could not save your history. The disk may be full."
_COPY_SUFFIX = ".copy"


@dataclass
class Recent:
    key: str  # The SHA-256 of the document.
    title: str
    name: str = ""  # Tells its format.
    path: str = ""  # Empty if we were given no path, and keep a copy.
    place: float = 0.0  # A block's number, and the share of that block that is above the screen.
    corrections: dict[str, dict[str, str]] = field(default_factory=dict)  # By level, then by original sentence.


@dataclass
class Word:
    word: str
    explanation: str
    substitutes: list[str]
    language: str = field(default="en", compare=False)


@dataclass
class State:
    settings: dict[str, Any] = field(default_factory=dict)
    history: bool | None = None  # The reader's own choice, if they made one.
    recents: list[Recent] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)


def _parse(data: dict[str, Any]) -> State:
    recents = [Recent(**recent) for recent in data["recents"]]
    if not all(re.fullmatch("[0-9a-f]{64}", recent.key) and recent.place >= 0 for recent in recents):
        raise ValueError
    history = None if data["history"] is None else bool(data["history"])
    return State(dict(data["settings"]), history, recents, [Word(**word) for word in data["words"]])


class Store:
    """Only the host writes it, and there is one host for each data folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / "state.json"
        self._lock = threading.RLock()
        self.state, self.trouble = State(), ""
        try:
            data = json.loads(self._file.read_bytes())
            if data["version"] > VERSION:
                self.state, self.trouble = State(history=False), NEWER
            else:
                self.state = _parse(data)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            self.trouble = DAMAGED

    def keeps_history(self) -> bool | None:
        """None while the administrator's file is broken: nothing is then added or shown, and nothing is erased."""
        try:
            return self.trouble != NEWER and read_settings().history_for(self.state.history)
        except SettingsError:
            return None

    def recents(self) -> list[Recent]:
        return self.state.recents if self.keeps_history() else []

    @contextmanager
    def changing(self) -> Iterator[State]:
        """Reading goes on when the disk is full, so a failed write is only reported."""
        with self._lock:
            yield self.state
            if self.trouble == NEWER:
                return
            if self.keeps_history() is False:
                self.state.recents, self.state.words = [], []
            del self.state.recents[MOST_RECENTS:], self.state.words[MOST_WORDS:]
            try:
                write_whole(self._file, json.dumps({"version": VERSION, **asdict(self.state)}).encode())
                self.trouble = ""
            except OSError:
                self.trouble = NOT_SAVED
            self._sweep()

    def _sweep(self) -> None:
        wanted = {self.source(recent) for recent in self.state.recents}
        for file in self._folder.iterdir():
            if file.suffix in (_COPY_SUFFIX, UNFINISHED_SUFFIX) and file not in wanted:
                with suppress(OSError):
                    file.unlink()

    def source(self, recent: Recent) -> Path:
        return Path(recent.path) if recent.path else self._folder / f"{recent.key}{_COPY_SUFFIX}"

    def remember(self, recent: Recent, content: bytes | Path) -> Recent:
        """Put a document first. One that is known, by its content or its path, keeps its place and corrections."""
        with self.changing() as state:
            if not self.keeps_history():
                return recent
            same = [old for old in state.recents if old.key == recent.key or old.path == (recent.path or None)]
            state.recents = [old for old in state.recents if old not in same]
            if same:
                # A window that has it open holds this same record.
                vars(same[0]).update(key=recent.key, title=recent.title, name=recent.name, path=recent.path)
                recent = same[0]
            with suppress(OSError):
                if isinstance(content, bytes) and not self.source(recent).exists():
                    write_whole(self.source(recent), content)
                state.recents.insert(0, recent)
        return recent

    def summary(self) -> dict[str, Any]:
        with self._lock:
            keeps = self.keeps_history()
            # The administrator has just turned history off.
            if keeps is False and (self.state.recents or self.state.words):
                with self.changing():
                    pass
            return {
                "settings": self.state.settings,
                "history": bool(keeps),
                "recents": [{"key": recent.key, "title": recent.title} for recent in self.recents()],
                "words": list(map(asdict, self.state.words if keeps else [])),
                "trouble": self.trouble,
            }
