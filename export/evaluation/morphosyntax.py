"""The 18 morphosyntactic measures of the Portuguese benchmark, from the product's own parser."""

from collections import Counter
from collections.abc import Iterator

import snowballstemmer

from reader.language.language import Language
from reader.language.parser import Token
from reader.text.sentences import sentence_spans

# Each is one count over another, for the whole set.
MEASURES = {
    "tokens a sentence": ("token", "sentence"),
    "types a token": ("type", "token"),
    "stems a token (LTR)": ("stem", "token"),
    "commas a token": ("comma", "token"),
    "clauses a sentence": ("clause", "sentence"),
    "sentences an entry": ("sentence", "entry"),
    "verbs a noun": ("VERB", "NOUN"),
    "adjectives a noun": ("ADJ", "NOUN"),
    "adverbs a verb": ("ADV", "VERB"),
    "subjects after to before the verb": ("subject after", "subject before"),
    "passive to active (P/A)": ("passive", "active"),
    "periphrases a clause": ("periphrasis", "clause"),
    "adverbial clauses a clause": ("adverbial", "clause"),
    "adverbial clauses on the left (AdvLeft)": ("adverbial left", "adverbial"),
    "developed to reduced relatives (D/R)": ("developed", "reduced"),
    "object clauses a clause": ("object clause", "clause"),
    "coordinated clauses a clause": ("coordinated clause", "clause"),
    "coordinated nominals a nominal": ("coordinated nominal", "nominal"),
}
# The English parser has Penn tags and spaCy's relations; the others have Universal Dependencies.
_PENN = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "JJ": "ADJ", "RB": "ADV", "PRP": "PRON"}
_RELATIONS = {"nsubjpass": "nsubj:pass", "auxpass": "aux:pass", "relcl": "acl:relcl"}


def _relation(token: Token) -> str:
    return _RELATIONS.get(token.relation, token.relation)


def _word_class(token: Token) -> str:
    if _relation(token) in ("aux", "aux:pass", "cop"):
        return "AUX"
    return next((universal for penn, universal in _PENN.items() if token.tag.startswith(penn)), token.tag)


def _kinds(tokens: list[Token], at: int) -> Iterator[str]:
    token = tokens[at]
    word_class, relation = _word_class(token), _relation(token)
    below = {_relation(other) for n, other in enumerate(tokens) if other.head == at != n}
    yield from ("token", word_class, "comma" * (token.text == ","))
    if relation.startswith("nsubj"):
        yield "subject after" if at > token.head else "subject before"
    if word_class == "VERB" or "cop" in below:
        yield "clause"
        yield "active" if below.isdisjoint(("aux:pass", "nsubj:pass")) else "passive"
        yield "periphrasis" * bool(below & {"aux", "aux:pass"})
        yield {
            "advcl": "adverbial",
            "acl:relcl": "developed",
            "acl": "reduced",
            "ccomp": "object clause",
            "conj": "coordinated clause",
        }.get(relation, "")
        yield "adverbial left" * (relation == "advcl" and at < token.head)
    elif word_class in ("NOUN", "PROPN", "PRON", "ADJ"):
        yield from ("nominal", "coordinated nominal" * (relation == "conj"))


def measures(language: Language, texts: list[str]) -> dict[str, float]:
    """A measure with nothing to divide by is left out. Stems stand in for the paper's lemmas."""
    trees = [language.parser.parse(text[a:b]) for text in texts for a, b in sentence_spans(text, language.code)]
    counts = Counter(kind for tokens in trees for at in range(len(tokens)) for kind in _kinds(tokens, at))
    types = {token.lower for tokens in trees for token in tokens}
    stems = set(snowballstemmer.stemmer(language.grammar.name.lower()).stemWords(types))
    counts.update(entry=len(texts), sentence=len(trees), type=len(types), stem=len(stems))
    return {name: counts[above] / counts[below] for name, (above, below) in MEASURES.items() if counts[below]}
