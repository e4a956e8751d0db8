"""Where a sentence may be split. Anywhere else, the second part would claim something on its own."""

from reader.checks.cuts.finding import joints_of
from reader.checks.units import Kind, Unit
from reader.language.grammar import Grammar
from reader.language.language import Language
from reader.language.parser import Token, ancestors


def _list_spans(tokens: list[Token]) -> set[int]:
    """The tokens between the items of a list of things, or of choices."""
    inside: set[int] = set()
    for at, token in enumerate(tokens):
        has_subject = any(other.head == at and other.relation.startswith("nsubj") for other in tokens)
        if token.relation == "conj" and token.tag[0] != "V" and not has_subject:
            inside.update(range(token.head + 1, at + 1))
        elif token.lower == "or" and at:
            # Choices stay together even when they are clauses. The parser often misses where such a list starts.
            of_verbs = tokens[token.head].tag[0] == "V" or tokens[at + 1 : at + 2] and tokens[at + 1].tag[0] == "V"
            inside.update(range(0 if of_verbs or tokens[at - 1].text == "," else token.head + 1, at))
    return inside


def _joins_clauses(tokens: list[Token], at: int, grammar: Grammar) -> bool:
    """Whether this "and" joins two verbs, and they do not both hang under a word that a split would drop."""
    second = next((t for t in tokens[at:] if t.relation == "conj" and t.head < at), None)
    if second is None or (second.tag[0] != "V" and tokens[second.head].relation != "acomp"):
        return False
    first = next(
        n
        for n in [second.head, *ancestors(tokens, second.head), second.head]
        if tokens[n].relation != "conj" or n == tokens[n].head
    )
    openers = {t.lower for t in tokens if t.head == first and t.relation in ("mark", "advmod")}
    narrows = tokens[first].relation in ("relcl", "acl") and not any(
        t.text == "," for t in tokens[tokens[first].head : first]
    )
    return (
        not narrows and tokens[first].relation not in ("pcomp", "xcomp") and openers.isdisjoint(grammar.binding_openers)
    )


def _english_joints(grammar: Grammar, tokens: list[Token], units: list[Unit]) -> list[int]:
    marks = [unit for unit in units if unit.kind is Kind.MARK]
    root = next((at for at, token in enumerate(tokens) if token.head == at), 0)
    closing_condition = min(
        (u.last for u in marks if u.name in ("#if", "#unless") and u.first > root), default=len(tokens)
    )
    denial = min((u.first for u in marks if u.name in ("#not", "#only")), default=len(tokens))
    in_lists = _list_spans(tokens)
    # In "The war in Darfur, a desert, ...", it is too easy to take the aside for the subject's.
    comma = next((at for at in range(root) if tokens[at].text == ","), 0)
    subject = next(
        (at for at in range(comma) if tokens[at].relation.startswith("nsubj") and tokens[at].head == root), comma
    )
    unclear_aside = any(token.tag == "IN" and token.lower != "of" for token in tokens[subject:comma])
    found = []
    for at, token in enumerate(tokens[:-2]):
        word, following = token.lower, tokens[at + 1]
        if (
            word in (";", "—")
            or (token.relation != "prep" and word in grammar.turns)
            or (word == "," and following.tag in ("WDT", "WP"))
        ):
            allowed = True
        elif at > closing_condition:
            allowed = False
        elif word == "and":
            allowed = following.tag not in ("WDT", "WP") and _joins_clauses(tokens, at, grammar)
        elif word in ",:–()":
            allowed = at not in in_lists and following.lower not in ("and", "or")
        elif word == "to":
            allowed = at < denial and tokens[token.head].relation == "advcl"
        elif word in ("as", "since"):
            allowed = token.relation == "mark"
        else:
            allowed = word in grammar.joining_words
        if allowed and at and not (unclear_aside and at < root):
            found.append(at)
    return found


def joints(language: Language, text: str, tokens: list[Token], units: list[Unit]) -> list[int]:
    if not language.grammar.universal:
        return _english_joints(language.grammar, tokens, units)
    tree, found = joints_of(language.code, text, tuple(tokens))
    return sorted({tree[joint.cut].token for joint in found})
