"""The texts and files that are timed, at one size."""

import tomllib
from functools import cached_property
from pathlib import Path

from playwright.sync_api import Playwright

from export.benchmark import texts
from export.benchmark.features.files import write_files
from reader.language.grammar import grammar_of
from reader.options import languages

PAGE_PARAGRAPHS = 5
SENTENCE, PAGE = "a sentence", "a page"
HARD_SENTENCE = "Applicants are required to notify the department prior to commencing employment."
HARD_WORD = "commencing"
_OTHERS: dict[str, list[str]] = tomllib.loads(Path(__file__).with_name("languages.toml").read_text(encoding="utf-8"))


class Samples:
    """A bigger sample starts with the usual one, so that the times to a first result can be compared."""

    def __init__(self, times: int, folder: Path, playwright: Playwright) -> None:
        folder.mkdir()
        self.times, self.folder, self.playwright = times, folder, playwright
        self.is_usual = times == 1
        self.sentences = " ".join(texts.sentences(10)[:times])
        self.paragraphs = texts.article()[: PAGE_PARAGRAPHS * times]
        self.page = "\n\n".join(self.paragraphs)
        # To tap on: the word stands at the very end.
        self.tappable = " ".join([*self.paragraphs, HARD_SENTENCE])

    @cached_property
    def files(self) -> dict[str, Path]:
        """The pages, by the name of each format."""
        return write_files(self.paragraphs, self.folder, self.playwright)

    def others(self) -> list[tuple[str, str, str]]:
        """For each other language that is switched on: its name, a sentence to warm up with, and the text to time."""
        found = [(grammar_of(code).name, _OTHERS[code]) for code in languages() if code in _OTHERS]
        return [(name, lines[-1], " ".join(lines[: self.times])) for name, lines in found]
