"""Remove asides in round brackets."""

import re

# A bracket that touches its word, as in "child(ren)", holds no aside.
_INNERMOST = re.compile(r" +\([^()]*\)(?![^\W_])")


def without_asides(text: str) -> str:
    while (shorter := _INNERMOST.sub("", text)) != text:
        text = shorter
    return text
