"""One piece of a document."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from reader.messages import say

Kind = Literal["heading", "paragraph", "item", "table", "picture", "code"]
BULLET = "•"
DEEPEST = 6
_UNSEEN = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_MARKER = re.compile(
    r"(?:([•‣◦▪▫●○■□➢►✓\ue000-\uf8ff]\s*|[-*+–·]\s+)|(\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]|[а-я]\))\s+)(?=\S)"
)


@dataclass(frozen=True)
class Block:
    """Every string is plain text, never markup. Outside code, a line break in it is one that the writer meant."""

    kind: Kind
    text: str = ""  # For a picture, its description, if it has one.
    level: int = 0  # A heading's rank or a list item's depth, from 1 to 6.
    marker: str = ""  # What stands before a list item: "•", "3." or "b)". Empty if it goes on from the last item.
    rows: tuple[tuple[str, ...], ...] = ()  # A table's cells. Its rows are of one length.
    image: bytes = field(default=b"", repr=False)  # Empty for a picture that is remote or cannot be shown.
    media_type: str = ""  # image/png or image/jpeg.
    language: str = field(default="", compare=False)  # What the file says that it is in, which is often wrong.

    @property
    def texts(self) -> list[str]:
        """What there is to rewrite or read aloud, in order."""
        if self.kind in ("picture", "code"):
            return []
        return [cell for row in self.rows for cell in row if cell] if self.rows else [self.text]

    @property
    def caption(self) -> str:
        """The block in words, where a picture cannot be shown."""
        return self.caption_in("en")

    def caption_in(self, language: str) -> str:
        if self.kind != "picture":
            return self.text
        return say("Picture: {}", language, self.text) if self.text else say("Picture", language)

    def rewritten(self, rewrite: Callable[[str], str]) -> "Block":
        """The same block, with each of its `texts` passed through `rewrite`."""
        if self.rows:
            return replace(self, rows=tuple(tuple(cell and rewrite(cell) for cell in row) for row in self.rows))
        return replace(self, text=rewrite(self.text)) if self.texts else self


def declared(blocks: Iterable[Block], language: str | None) -> Iterator[Block]:
    """Give the file's language to the blocks that have none."""
    return (block if block.language or not language else replace(block, language=language.strip()) for block in blocks)


def visible(text: str) -> str:
    """Drop control characters and a terminal's colours. A no-break space stays only after a number, as in 50 mg."""
    text = re.sub(r"(?<!\d)\xa0", " ", re.sub(r"\x1b\[[\d;]*m", "", text))
    return _UNSEEN.sub("", re.sub("[\v\f\x1c-\x1f\x85\u2028\u2029]", "\n", text))


def tidy(text: str) -> str:
    """One space between words, no empty lines, and no ligatures or control characters."""
    text = re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), visible(text))
    lines = (re.sub(r"[ \t\r]+", " ", line).strip() for line in unicodedata.normalize("NFC", text).split("\n"))
    return "\n".join(filter(None, lines))


def split_marker(text: str) -> tuple[str, str]:
    """The bullet or number that was typed before a list item, if any, and the rest."""
    found = _MARKER.match(text)
    if not found:
        return "", text
    # A dash before a number may be its sign, so it is kept as it was typed.
    sign = re.match(r"[-+–](?=\s+\d)", text)
    return sign[0] if sign else found[2] or BULLET, text[found.end() :]


def prose(text: str, heading: int = 0, depth: int = 0, marker: str = "") -> list[Block]:
    """A heading, a list item or a paragraph; nothing for blank text."""
    if not (text := tidy(text)):
        return []
    if heading:
        return [
            Block("heading", f"{marker.strip(BULLET)} {' '.join(text.splitlines())}".strip(), min(heading, DEEPEST))
        ]
    return [Block("item", text, min(depth, DEEPEST), marker) if depth else Block("paragraph", text)]


def code(text: str) -> list[Block]:
    return [Block("code", visible(text).strip("\r\n").rstrip())] if text.strip() else []
