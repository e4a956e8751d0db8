"""Save a handout as one web page that needs no other file, and prints well."""

import base64
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import IO

from reader.documents.block import BULLET, Block
from reader.handouts.handout import Handout
from reader.messages import say

_HEAD = """<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 1.5rem/1.5 Arial, sans-serif; color: #1d1d1b; background: #fbf8f1; overflow-wrap: break-word; }
main { max-width: 65ch; margin: 2em auto; padding: 0 1em; }
article + article { margin-top: 4em; break-before: page; }
h1, h2, h3, h4, h5, h6, dt { line-height: 1.25; break-after: avoid; }
h1 { font-size: 1.7em; } h2 { font-size: 1.35em; } h3 { font-size: 1.15em; } h4, h5, h6 { font-size: 1em; }
.note { font-size: .8em; border-left: .25em solid #777; padding-left: .75em; }
ul { padding-left: 2em; } li { margin: .4em 0; }
li > .marker { display: inline-block; min-width: 2em; margin-left: -2em; }
table { border-collapse: collapse; margin: 1em 0; }
td { border: 1px solid #777; padding: .3em .6em; vertical-align: top; }
tr, img { break-inside: avoid; } img { max-width: 100%; max-height: 20cm; }
pre { white-space: pre-wrap; font-size: .8em; }
dt { font-weight: bold; } dd { margin: 0 0 .75em; }
@page { margin: 2cm; }
@media print { body { font-size: 14pt; background: none; } main, article + article { margin: 0; padding: 0; } }
</style>
"""


def _text(text: str, handout: Handout, language: str = "") -> str:
    markup, language = escape(text).replace("\n", "<br>"), language or handout.language_of(text)
    return markup if language == handout.language else f'<span lang="{escape(language)}">{markup}</span>'


def _list(items: Iterable[Block], handout: Handout) -> Iterator[str]:
    """Numbers are written out, because the text may refer to "4(b)"."""
    depth = 0
    for item in items:
        level = min(item.level, depth + 1)
        yield "<ul>" if level > depth else "</li></ul>" * (depth - level) + "</li>"
        number = f'<span class="marker">{escape(item.marker)}&nbsp;</span>' if item.marker else ""
        yield ("<li>" if item.marker == BULLET else f'<li style="list-style: none">{number}') + _text(
            item.text, handout
        )
        depth = level
    yield "</li></ul>" * depth


def _block(block: Block, handout: Handout) -> str:
    match block.kind:
        case "heading":
            return f"<h{block.level}>{_text(block.text, handout)}</h{block.level}>"
        case "table":
            rows = ("".join(f"<td>{_text(cell, handout)}</td>" for cell in row) for row in block.rows)
            return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
        case "code":
            return f"<pre>{escape(block.text)}</pre>"
        case "picture" if block.image:
            address = f"data:{block.media_type};base64,{base64.b64encode(block.image).decode()}"
            description = block.text or say("Picture", handout.language)
            return f'<p><img src="{escape(address)}" alt="{escape(description)}"></p>'
    return f"<p>{_text(block.caption_in(handout.language), handout)}</p>"


def _page(handout: Handout) -> Iterator[str]:
    yield f'<!doctype html>\n<html lang="{escape(handout.language)}">'
    yield f"{_HEAD}<title>{escape(handout.title or 'Plainread')}</title>\n<body><main>"
    for version in handout.versions:
        yield "<article>"
        if notes := handout.notes(version):
            yield f'<p class="note">{escape(" ".join(notes))}</p>'
        for is_list, blocks in groupby(version.blocks, lambda block: block.kind == "item"):
            if is_list:
                yield from _list(blocks, handout)
            else:
                yield from (_block(block, handout) for block in blocks)
        if version.glossary:
            yield f"<h2>{escape(handout.glossary_title)}</h2><dl>"
            for term in version.glossary:
                word, explanation = (_text(text, handout, term.language) for text in (term.word, term.explanation))
                yield f"<dt>{word}</dt><dd>{explanation}</dd>"
            yield "</dl>"
        yield "</article>"
    yield "</main></body></html>"


def write_html(handout: Handout, file: IO[bytes]) -> None:
    file.writelines(f"{line}\n".encode() for line in _page(handout))
