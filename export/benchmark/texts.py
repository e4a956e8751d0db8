"""What is timed: our corpus's test topics, which no speed setting was fitted to."""

from export.corpus.rows import load_split
from reader.rewrite.proposer import Request
from reader.simplifier import Simplifier

LEVEL = "plain"
ARTICLE_WORDS = 5000
WARM_UP = "The committee will subsequently reconvene."


def requests(product: Simplifier, text: str) -> list[Request]:
    """The first try at each sentence that reaches our model. An easy one does not, so the peers are spared it too."""
    rewriter = product.rewriter("en")
    hard = [s.source for p in product.simplify(text, LEVEL) for s in p.sentences if s.status in ("simplified", "kept")]
    prepared = filter(None, (rewriter.prepare(source, product.proposer) for source in hard))
    return [Request(sentence, rewriter.levels[LEVEL]) for _, sentence in prepared]


def prompts(product: Simplifier, text: str) -> list[list[int]]:
    return [product.proposer.prompt(request)[0] for request in requests(product, text)]


def sentences(count: int) -> list[str]:
    hard = [row.source for row in load_split("test") if row.rewrites["light"] != row.source]
    return hard[:: max(len(hard) // count, 1)][:count]


def _paragraphs() -> list[str]:
    sources = [row.source for row in load_split("test")]
    threes = [" ".join(sources[at : at + 3]) for at in range(0, len(sources), 3)]
    return [text for text in threes if 40 <= len(text.split()) <= 100]


def paragraphs(count: int) -> list[str]:
    every = _paragraphs()
    return every[:: max(len(every) // count, 1)][:count]


def article() -> list[str]:
    chosen: list[str] = []
    for paragraph in _paragraphs():
        if len(" ".join(chosen).split()) < ARTICLE_WORDS:
            chosen.append(paragraph)
    return chosen
