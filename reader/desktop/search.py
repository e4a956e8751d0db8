"""Find words in the whole original, and in the easy text that has been made so far."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from reader.desktop.document import Document
from reader.text.detection import language_of
from reader.text.sentences import sentence_spans

CONTEXT_CHARACTERS = 40


def _pattern(query: str) -> re.Pattern[str]:
    """A keyboard has straight quotes, and a book has curly ones. Russian may write ё as е."""
    words = (re.sub("['’]", "['’]", re.sub("[её]", "[её]", re.escape(word))) for word in query.split())
    return re.compile(r"\s+".join(words), re.IGNORECASE)


def _excerpt(found: re.Match[str]) -> dict[str, str]:
    before, after = found.string[: found.start()], found.string[found.end() :]
    if len(before) > CONTEXT_CHARACTERS:
        before = "…" + before[-CONTEXT_CHARACTERS:].split(" ", 1)[-1]
    if len(after) > CONTEXT_CHARACTERS:
        after = after[:CONTEXT_CHARACTERS].rsplit(" ", 1)[0] + "…"
    return {"before": before, "match": found[0], "after": after}


def search(document: Document, query: str, level: str, cancelled: Callable[[], bool]) -> Iterator[dict[str, Any]]:
    """One hit a sentence. With an empty `level`, only the original is searched."""
    pattern, corrections = _pattern(query), document.recent.corrections.get(level, {})
    known = document.known(level)
    for part in document.each_part(cancelled):
        for number, block in enumerate(part.blocks, part.first):
            for passage, text in enumerate(block.texts):
                if easy := known.get(text):
                    forms = [[corrections.get(one.source, one.text), one.source] for one in easy.sentences]
                elif pattern.search(text):
                    spans = sentence_spans(text, language_of(text, document.language))
                    forms = [[text[start:end]] for start, end in spans]
                else:
                    continue
                for sentence, wordings in enumerate(forms):
                    if found := next(filter(None, map(pattern.search, wordings)), None):
                        yield {"block": number, "passage": passage, "sentence": sentence, **_excerpt(found)}
