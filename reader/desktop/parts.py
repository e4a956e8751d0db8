"""Cut a document into parts of about a page. The window holds only those that are near the screen."""

import base64
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from reader.documents import Block
from reader.text.detection import language_of
from reader.text.sentences import sentence_spans

PART_CHARACTERS = 2000
# The room that these take on the screen, in characters of running text.
LINE_CHARACTERS = 65
PICTURE_CHARACTERS = 700


@dataclass(frozen=True)
class Part:
    first: int  # The number of its first block.
    blocks: list[Block]

    def outline(self) -> dict[str, Any]:
        headings = [
            {"block": number, "level": block.level, "text": block.text}
            for number, block in enumerate(self.blocks, self.first)
            if block.kind == "heading"
        ]
        size = sum(map(_size, self.blocks))
        return {"first": self.first, "count": len(self.blocks), "size": size, "headings": headings}


def _size(block: Block) -> int:
    text = sum(map(len, block.texts or [block.text]))
    return text + LINE_CHARACTERS * (len(block.rows) or 1) + PICTURE_CHARACTERS * bool(block.image)


def _pieces(block: Block) -> Iterator[Block]:
    """A paragraph or a table of many pages would hold up the screen until all of it was rewritten."""
    if _size(block) <= 2 * PART_CHARACTERS or not block.texts:
        yield block
    elif block.rows:
        step = max(1, len(block.rows) * PART_CHARACTERS // _size(block))
        yield from (replace(block, rows=block.rows[at : at + step]) for at in range(0, len(block.rows), step))
    else:
        done = 0
        for start, _ in sentence_spans(block.text, language_of(block.text, block.language)):
            if start - done >= PART_CHARACTERS:
                yield replace(block, text=block.text[done:start].rstrip())
                block, done = replace(block, marker=""), start
        yield replace(block, text=block.text[done:])


def parts_of(blocks: Iterable[Block]) -> Iterator[Part]:
    """If reading fails, what was read before it still comes out."""
    part, size = Part(0, []), 0
    try:
        for piece in (piece for block in blocks for piece in _pieces(block)):
            part.blocks.append(piece)
            size += _size(piece)
            if size >= PART_CHARACTERS:
                yield part
                part, size = Part(part.first + len(part.blocks), []), 0
    except Exception:
        if part.blocks:
            yield part
        raise
    if part.blocks:
        yield part


def block_json(block: Block, hint: str) -> dict[str, Any]:
    languages = [language_of(text, hint) for text in block.texts]
    return {
        "kind": block.kind,
        "text": block.text,
        "level": block.level,
        "marker": block.marker,
        "rows": block.rows,
        "image": f"data:{block.media_type};base64,{base64.b64encode(block.image).decode()}" if block.image else "",
        "sentences": list(map(sentence_spans, block.texts, languages)),
        "languages": languages,
    }
