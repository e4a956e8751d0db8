"""Tell prose from code, formulas and lists of names."""

import re

from reader.text.readability import STRESS_MARK, words_of

_CODE = re.compile(
    r"^\s*(?:```|\$ |>>> |//|/\*|#include|<[a-z!/][^>]*>|\|.*\|$|(?:def|class|function|fn) \w+\s*[(:{]|"
    r"(?:const|let|var) \w+ =|import [\w.]+(?: as \w+)?;?$|from [\w.]+ import |"
    r"(?:sudo|pip|npm|git|apt) [a-z-]+ [^A-Z]*[^.]$)"
    r"|[{}]\s*$|\);\s*$|\):\s*$|\bSELECT\b.{1,200}\bFROM\b",
    re.MULTILINE,
)
_SYMBOL = re.compile(r"[=<>{}\[\]^_\\|+*∑∫√∂≈≠×÷]")


def why_not_prose(sentence: str) -> str | None:
    sentence = sentence.replace(STRESS_MARK, "")
    chunks = re.sub(r"`[^`\n]*`", "Code", sentence).split()
    plain = [chunk for chunk in chunks if re.fullmatch(r"\W*[^\W\d_]{2,}(?:['’/-][^\W\d_]+)*\W*|[aAI]", chunk)]
    symbols = sum(bool(_SYMBOL.search(chunk)) for chunk in chunks)
    if _CODE.search(sentence) or not plain or symbols > 0.3 * len(chunks) or len(plain) < 0.4 * len(chunks):
        return "This is code, maths or numbers."
    lower = [
        word for word in words_of(sentence) if word.islower() and word not in ("and", "of", "the", "de", "van", "von")
    ]
    if len(plain) > 2 and not lower:
        return "This is a title or a list of names."
    return None
