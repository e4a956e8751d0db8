"""The English body text of a folder of saved web pages, and how much of it the lexicon covers."""

import argparse
from collections import Counter
from pathlib import Path

from bs4 import BeautifulSoup

from export.evaluation.ease import hard_words
from reader.language.language import Language
from reader.simplifier import Simplifier
from reader.text.detection import language_of

SHORTEST_PARAGRAPH_WORDS = 20


def english_paragraphs(folder: Path, language: Language) -> list[str]:
    found = []
    for path in sorted(folder.glob("*.html")):
        texts = (" ".join(p.get_text().split()) for p in BeautifulSoup(path.read_bytes(), "html.parser").find_all("p"))
        found += [
            text
            for text in dict.fromkeys(texts)
            if len(text.split()) >= SHORTEST_PARAGRAPH_WORDS and language_of(text) == "en"
        ]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    language = Simplifier().language
    words = Counter(
        word for text in english_paragraphs(parser.parse_args().pages, language) for word in hard_words(text)
    )
    covered = sum(
        count
        for word, count in words.items()
        if any(len(sense.phrase) == 1 for sense in language.index.senses(word.replace("’", "'").removesuffix("'s")))
    )
    print(f"The lexicon explains {covered} of {words.total()} hard-word occurrences: {covered / words.total():.1%}")


if __name__ == "__main__":
    main()
