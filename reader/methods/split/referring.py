"""Name again, at the head of a new sentence, the noun that it is about."""

from reader.checks.referents import described, has_rival, is_name, name_stop, phrase_start, with_verb
from reader.language.splitting import Splitting, pick
from reader.language.tree import Tree

# A phrase this short is said again in full.
SHORT_PHRASE_WORDS = 3
LONGEST_NAME_WORDS = 5


def _said_again(tree: Tree, start: int, stop: int) -> str:
    text = tree.span(start, stop)
    return text if tree[start].part == "PROPN" or not tree[start].text.istitle() else text[0].lower() + text[1:]


def _phrase_stop(tree: Tree, noun: int, cut: int) -> int:
    own = [n for n in tree.below(noun) if n < cut and tree[n].part != "PUNCT" and not tree.enclosed[n]]
    return max([name_stop(tree, noun) - 1, *own]) + 1


def refer(rules: Splitting, tree: Tree, noun: int, cut: int, verb: int | None) -> str | None:
    """A pronoun if it can mean nothing else; or else the name, the short phrase, or "this" and the noun."""
    if tree[noun].part == "PRON":
        return _said_again(tree, noun, noun + 1) if rules.personal.at(tree, noun) else None
    word = with_verb(rules, tree, noun, verb)
    start, stop = phrase_start(tree, noun), _phrase_stop(tree, noun, cut)
    is_subject, named = word.relation.startswith("nsubj"), is_name(tree, noun)
    several = any(n < cut for n in tree.children(noun, "conj"))
    whole = not several and word.agrees(described(rules, tree, noun)) and not rules.vague.at(tree, noun)
    knows_gender = not named or start < noun or (verb is not None and bool(tree[verb].values("Gender")))
    pronoun = pick(rules.pronouns, word.features)
    if pronoun and (
        whole and knows_gender or is_subject and "Number=Plur" in word.features and not word.values("Gender")
    ):
        if not has_rival(rules, tree, noun, word, cut):
            return pronoun
    if not whole or any(char.isdigit() for char in tree.span(start, name_stop(tree, noun))):
        return None
    # Only a noun in the form of a subject can be copied.
    if word.values("Case") - {"Nom"} or (rules.drops_copula and not is_subject):
        return None
    indefinite = rules.indefinite.at(tree, start) or bool(tree.children(noun, "nummod"))
    # "do Brasil" has its article inside the preposition.
    headless = start > 0 and tree[start - 1].part == "ADP" and rules.definite.at(tree, start - 1)
    is_plain = not indefinite and not headless and not tree.commas(start, stop) and not any(tree.enclosed[start:stop])
    if named and is_plain and stop == name_stop(tree, noun) and stop - start <= LONGEST_NAME_WORDS:
        return _said_again(tree, start, stop)
    if is_plain and is_subject and stop - start <= SHORT_PHRASE_WORDS:
        return _said_again(tree, start, stop)
    if named or not tree[noun].text[1:].islower() or (noun and tree[noun].text[0].isupper()):
        return None
    if rules.definite.at(tree, noun):
        return _said_again(tree, noun, noun + 1)
    demonstrative = pick(rules.demonstratives, word.features)
    return demonstrative and f"{demonstrative} {word.lower}"
