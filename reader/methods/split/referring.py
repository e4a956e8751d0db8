"""Name again, at the head of a new sentence, the noun that it is about."""

from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import described, has_rival, is_name, name_stop, phrase_start, with_verb
from reader.language.splitting import Splitting, pick
from reader.language.tree import Tree, Word

# A phrase this short is said again in full.
SHORT_PHRASE_WORDS = 3
LONGEST_NAME_WORDS = 5


def _said_again(tree: Tree, start: int, stop: int) -> str:
    text = tree.span(start, stop)
    is_plain = not start and tree[start].part not in ("PROPN", "X") and text[1:2].islower() or text[1:2] == " "
    return text[0].lower() + text[1:] if is_plain and tree[start].part != "PROPN" else text


def _pronoun(rules: Splitting, tree: Tree, joint: Joint, noun: int, word: Word, verb: int | None) -> str | None:
    is_whole = word.agrees(described(rules, tree, noun)) and not rules.vague.at(tree, noun)
    several = any(at < joint.start for at in tree.children(noun, "conj"))
    if several or not is_whole:
        # "Tom and Ann" or "half of them" is "they", where that has no gender.
        pronoun = pick(rules.pronouns, frozenset({"Number=Plur"}) & word.features)
    else:
        # Only an article or a verb tells a name's gender.
        shown = phrase_start(tree, noun) < noun or (
            verb is not None and "Tense=Past" in tree[verb].features and tree[verb].values("Gender")
        )
        features = word.features if shown or tree[noun].part == "NOUN" else word.only("Number").features
        pronoun = pick(rules.pronouns, features)
    return None if joint.goes_last or has_rival(rules, tree, noun, word, joint.start) else pronoun


def _name(rules: Splitting, tree: Tree, noun: int, stop: int) -> str | None:
    start, end = phrase_start(tree, noun), name_stop(tree, noun)
    # "do Brasil" has its article inside the preposition.
    if start and tree[start - 1].part == "ADP" and rules.definite.at(tree, start - 1):
        return None
    if tree[noun].part == "NOUN" and tree[noun].text[0].islower() or (start == noun == 0 and tree[noun].part == "NOUN"):
        # A title goes: "mayor Lene Holm" is "Lene Holm". But "the river Tyne" stays whole.
        start = noun + 1 if end - noun > 2 and not rules.drops_copula else start
    is_whole = end == stop and end - start <= LONGEST_NAME_WORDS and not rules.indefinite.at(tree, start)
    return _said_again(tree, start, end) if is_whole and len(tree[end - 1].text) > (end - start > 1) else None


def refer(rules: Splitting, tree: Tree, joint: Joint, noun: int, verb: int | None) -> str | None:
    """A pronoun if it can mean nothing else; or else the name, the short phrase, or "this" and the noun."""
    if tree[noun].part == "PRON":
        return (
            tree[noun].text if tree[noun].text == "I" else tree[noun].lower if rules.personal.at(tree, noun) else None
        )
    word = with_verb(rules, tree, noun, verb)
    if pronoun := _pronoun(rules, tree, joint, noun, word, verb):
        return pronoun
    start, is_subject = phrase_start(tree, noun), word.relation.startswith("nsubj")
    own = [at for at in tree.below(noun) if at < joint.start and tree[at].part != "PUNCT" and not tree.enclosed[at]]
    stop = max(name_stop(tree, noun), own[-1] + 1)
    if not joint.is_sure or not word.agrees(described(rules, tree, noun)) or tree.children(noun, "conj", "nummod"):
        return None
    # Only a noun in the form of a subject can be copied.
    if (word.values("Case") and not is_subject and rules.drops_copula) or any(
        map(str.isdigit, tree.span(start, noun + 1))
    ):
        return None
    if rules.vague.at(tree, noun):
        return None
    if is_name(tree, noun) and ((name := _name(rules, tree, noun, stop)) or tree[noun].part != "NOUN"):
        return name
    # "A cat sleeps and hunts" is about all cats, but "this cat" is one.
    indefinite = rules.indefinite.within(tree, start, noun + 1)
    if rules.vague.at(tree, noun) or (
        indefinite and is_subject and (verb is None or "Tense=Past" not in tree[verb].features)
    ):
        return None
    if is_subject and not indefinite and stop - start <= SHORT_PHRASE_WORDS and not any(tree.enclosed[start:stop]):
        return _said_again(tree, start, stop)
    if not tree[noun].text[0 if noun else 1 :].islower() or rules.indefinite.at(tree, noun):
        return None
    if rules.definite.at(tree, noun):
        return word.lower
    demonstrative = pick(rules.demonstratives, word.features)
    return demonstrative and f"{demonstrative} {word.lower}"
