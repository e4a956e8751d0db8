"""Join the lines of a paragraph. Each language's rules are in its pack's hyphens.toml."""

import re
import tomllib
from collections.abc import Container, Iterable
from functools import cache
from typing import Any

from reader.options import languages
from reader.paths import ASSETS

# On the Zipf scale, where 3 is once in a million words. Common misspellings, such as "longterm", come just below 3.
EVERYDAY, COMMON, KNOWN = 4.0, 3.0, 1.8
_BROKEN = re.compile(r"([^\W\d_]+)[-‐]$")


def words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)?", text.lower()))


@cache
def _rules(code: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / code / "hyphens.toml").read_text(encoding="utf-8"))


def _language(lines: list[str]) -> str:
    from reader.text.detection import HOME, language_of

    found = language_of(re.sub("[-‐]\n", "", "\n".join(lines)))
    return found if found in languages() else HOME


def _is_rare_word(word: str, code: str) -> bool:
    """For a word that our index lacks. The full list takes a third of a second to load."""
    from wordfreq import zipf_frequency

    return zipf_frequency(word, code) >= KNOWN


def _is_one_word(before: str, after: str, seen: Container[str], code: str) -> bool:
    if len(before) == 1 or (after[0].isupper() and not before.isupper()) or f"{before}-{after}".lower() in seen:
        return False
    if (before + after).lower() in seen:
        return True
    from reader.text.detection import opened

    rules, index = _rules(code), opened(code).index
    joined, *parts = (index.word(word.lower()).zipf for word in (before + after, before, after))
    if joined < rules["keeps_below"] and (
        re.search(rules["keeps"], f"{before}-{after}".lower()) or before.isupper() > after.isupper()
    ):
        return False
    if rules["closes_compounds"]:
        return after not in rules["conjunctions"] or joined > 0 or _is_rare_word(before + after, code)
    if not joined and not _is_rare_word(before + after, code):
        return min(parts) < COMMON
    stem = index.word(re.sub(f"(?:{rules['endings']})$", "", before + after).lower()).zipf
    return max(joined, stem) >= COMMON or before.lower() in rules["prefixes"] or min(parts) < EVERYDAY


def join_lines(lines: Iterable[str], seen: Container[str] = ()) -> str:
    """Rejoins "man-" and "agement", while "well-known" keeps its hyphen. `seen` is the document's own spellings."""
    lines = list(filter(None, map(str.strip, lines)))
    code = _language(lines) if any(_BROKEN.search(line[-2:]) for line in lines[:-1]) else ""
    pieces: list[str] = []
    for line in lines:
        last = pieces[-1][-80:] if pieces else "\xad"
        broken, after = _BROKEN.search(last), re.match(r"[^\W\d_]+", line)
        # In Portuguese, a word's own hyphen is written again on the next line.
        again = broken and re.match(r"[-‐][^\W\d_]", line)
        if again or (broken and after and _is_one_word(broken[1], after[0], seen, code)):
            pieces[-1] = pieces[-1][:-1]
        # A hyphen can also hang, as in "short- and long-term".
        elif not re.search(r"\xad$|\S[-‐–—/]$", last) or (broken and line.split()[0] in _rules(code)["conjunctions"]):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)
