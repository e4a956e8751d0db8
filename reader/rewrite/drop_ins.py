"""The substitute that can take a word's place with no other change, in a language whose inflections are in tables.

No model mends the grammar here, so wherever there is doubt there is no swap.
"""

from reader.language.cues import meets_cues
from reader.language.grammar import Grammar
from reader.language.index import Sense
from reader.language.language import Language, clashes
from reader.language.parser import Token

# A substitute this near to its twin would repeat it, or spoil an explanation: "X, or Y".
ECHO_TOKENS = 8
# Two words that begin with this many of the same letters are taken for twins.
ECHO_LETTERS = 6
CONTEXT_TOKENS = 3
_CLAUSE_ENDS = frozenset(",;:.!?()")
_AGREEING = ("Animacy=", "Case=", "Gender=", "Number=")
_PARTICIPLE = "VerbForm=Part"
_SUBJUNCTIVE = "Mood=Sub"


def _clause(tokens: list[Token], at: int) -> range:
    """The stretch between two marks that a word is in."""
    ends = [-1, *(n for n, token in enumerate(tokens) if token.text in _CLAUSE_ENDS), len(tokens)]
    return range(max(n for n in ends if n < at) + 1, min(n for n in ends if n > at))


def quoted(grammar: Grammar, tokens: list[Token]) -> set[int]:
    """The tokens that are somebody's own words. A quotation may begin before its sentence, or end after it."""
    inside: set[int] = set()
    marks = grammar.spelling.quotation_marks | set("\"'")
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if token.text not in marks:
            continue
        leans_right = at + 1 < len(tokens) and tokens[at + 1].start == token.end and tokens[at + 1].text[0].isalnum()
        if leans_right and (at == 0 or tokens[at - 1].end < token.start or not tokens[at - 1].text.isalnum()):
            # The apostrophe of "'s avonds" and "'t" opens nothing.
            opened += [at] if token.text not in "'’" or len(tokens[at + 1].text) > 1 else []
        elif opened:
            inside.update(range(opened.pop(), at))
        elif token.text not in "'’":
            inside.update(range(at))
    return inside.union(range(opened[0], len(tokens))) if opened else inside


def _is_in_a_name(tokens: list[Token], first: int, last: int, names: set[int]) -> bool:
    """Many names have a capital only on their first word: "Совет безопасности", "Wet openbaarheid van bestuur"."""
    token = tokens[first]
    if any(t.text != t.lower and t.text[1:] != t.lower[1:] or t.tag == "PROPN" for t in tokens[first : last + 1]):
        return True
    if token.text[0].isupper() and last + 1 in names:
        return True
    start = first
    while start and tokens[start].head < start + 2 and tokens[start].relation in ("amod", "nmod", "flat"):
        start -= 1
        if start in names:
            return tokens[start].tag != "PROPN" or start == first - 1
        if tokens[start].tag not in ("NOUN", "ADJ"):
            break
    return any(tokens[at].head == last and tokens[at].relation == "amod" for at in names if at < first)


def _is_half_a_word(tokens: list[Token], first: int, last: int) -> bool:
    """ "aanvrager(s)", "aanvraag/melding", and the last word of "in- en uitvoer"."""
    before, after = tokens[max(first - 3, 0) : first], tokens[last + 1 : last + 2]
    return (
        # An abbreviation's stop may end a sentence too.
        (tokens[last].text.endswith(".") and not any(t.text[0] == t.lower[0] or t.tag == "PROPN" for t in after))
        or any(t.text in "-/(" and t.start == tokens[last].end for t in after)
        or any(t.text in "-/)" and t.end == tokens[first].start for t in before)
        or any(b.text == "-" != a.text and a.end == b.start for a, b in zip(before, before[1:], strict=False))
    )


def _is_another_verb(language: Language, tokens: list[Token], at: int, sense: Sense) -> bool:
    """A particle or a reflexive pronoun makes another verb of it: "trekt ... in", "zich bevinden"."""
    grammar = language.grammar
    own = [t for t in tokens if t.head == at]
    if any(t.relation == "compound:prt" or t.relation.startswith("expl:") for t in own):
        return True
    if any(t.lower in grammar.reflexives and t.tag == "PRON" for t in [*own, *tokens[max(at - 1, 0) : at + 2]]):
        return True
    end = _clause(tokens, at).stop
    return any(
        tokens[n].lower in grammar.particles
        and (tokens[n].relation not in ("case", "mark") or n == end - 1)
        and (tokens[n].head == at or language.index.word(tokens[n].lower + sense.headword).zipf > 0)
        for n in range(max(at - 2, 0), end)
    )


def _echoes(language: Language, tokens: list[Token], first: int, last: int, substitute: str) -> bool:
    near = tokens[max(first - ECHO_TOKENS, 0) : first] + tokens[last + 1 : last + 1 + ECHO_TOKENS]
    word = language.index.word
    return any(
        t.tag in ("NOUN", "VERB", "ADJ", "ADV")
        and (word(t.lower).lemmas & word(new).lemmas or t.lower[:ECHO_LETTERS] == new[:ECHO_LETTERS])
        for new in substitute.split()
        for t in near
    )


def _fits_part(grammar: Grammar, sense: Sense, token: Token) -> bool:
    part = grammar.part_of_speech(token)
    if len(sense.phrase) > 1:
        return True
    if sense.part == "x":
        # Many a linking word began as a participle, and still is one: "aangezien".
        return part != "v" or bool(sense.cues)
    # Adjectives work as adverbs, unchanged, in many languages.
    return part == sense.part or (sense.part, part) in (("a", "r"), ("r", "a"), ("r", "x"))


def _is_misfit(grammar: Grammar, tokens: list[Token], first: int, last: int, substitute: str) -> bool:
    """The language's patterns see the words round the swap: "de casa [perto de] o rio"."""
    before, after = tokens[max(first - CONTEXT_TOKENS, 0) : first], tokens[last + 1 : last + 1 + CONTEXT_TOKENS]
    context = " ".join([*(t.lower for t in before), f"[{substitute}]", *(t.lower for t in after)])
    leads = tokens[first].relation == "amod" and tokens[first].head > last
    return (leads and grammar.adjectives_follow) or any(pattern.search(context) for pattern in grammar.misfits)


def _agreed(senses: list[Sense]) -> str | None:
    choices = {next((text for text, weight in sense.substitutes if weight), None) for sense in senses}
    return choices.pop() if len(choices) == 1 else None


def _narrowed(grammar: Grammar, tokens: list[Token], at: int, senses: list[Sense]) -> list[Sense]:
    """The slots that the parser's features leave. It errs, so the words round this one must tell the same story."""
    token = tokens[at]
    partners = [t for t in tokens if t.head == at and t.relation in ("amod", "det")]
    partners += [tokens[token.head]] if token.relation == "amod" else []
    shared = [frozenset(f for f in partner.features if f.startswith(_AGREEING)) for partner in partners]
    left = [sense for sense in senses if not any(clashes(sense.tag, told) for told in (token.features, *shared))]
    if len({_PARTICIPLE in sense.tag for sense in senses}) > 1 and token.relation != "amod":
        helped = any(tokens[n].lower in grammar.auxiliaries for n in _clause(tokens, at))
        marked = at > 0 and tokens[at - 1].lower in grammar.infinitive_marks
        left = [sense for sense in left if (_PARTICIPLE in sense.tag) == (helped and not marked)]
    if len({_SUBJUNCTIVE in sense.tag for sense in senses}) > 1:
        opened = any(tokens[n].lower in grammar.subjunctive_marks for n in _clause(tokens, at) if n < at)
        governed = at > 0 and tokens[at - 1].tag in ("ADP", "AUX", "VERB")
        left = [sense for sense in left if (_SUBJUNCTIVE in sense.tag) == (opened and not governed)]
    return left


def drop_in(language: Language, tokens: list[Token], first: int, senses: list[Sense], names: set[int]) -> str | None:
    """`senses` are every reading of one phrase. The parser only breaks ties between them."""
    grammar, last = language.grammar, first + len(senses[0].phrase) - 1
    fitting = [sense for sense in senses if _fits_part(grammar, sense, tokens[first])]
    # The parser is at its worst with a rare word that may be a noun or a verb.
    if {"n", "v"} <= {sense.part for sense in senses}:
        return None
    # Cues choose among one headword's entries. They cannot rule out another word that is spelled the same.
    cued = [sense for sense in fitting if meets_cues(tokens, first, last, sense.cues)]
    if {sense.headword for sense in cued} != {sense.headword for sense in fitting}:
        return None
    substitute = _agreed(cued)
    if substitute is None and first == last:
        substitute = _agreed(_narrowed(grammar, tokens, first, cued))
    if (
        substitute is None
        or _is_in_a_name(tokens, first, last, names)
        or _is_half_a_word(tokens, first, last)
        or _is_misfit(grammar, tokens, first, last, substitute)
        or _echoes(language, tokens, first, last, substitute)
        or (cued[0].part == "v" and first == last and _is_another_verb(language, tokens, first, cued[0]))
    ):
        return None
    return substitute
