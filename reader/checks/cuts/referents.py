"""Which noun an aside is about, whether it narrows that noun, and whether a pronoun would find it again."""

from reader.checks.cuts.clauses import main_verbs, subject_of
from reader.language.splitting import Splitting
from reader.language.tree import NOUNS, Tree, Word

_NAME_PARTS = ("flat", "fixed", "compound")
_BEFORE_NOUN = ("det", "amod", "nummod", "compound", "nmod:poss")


def phrase_start(tree: Tree, noun: int) -> int:
    """Where the noun's article and adjectives begin."""
    own = {n for child in tree.children(noun, *_BEFORE_NOUN) for n in tree.below(child)}
    start = noun
    while start - 1 in own and not tree.is_finite(start - 1) and tree[start - 1].relation != "case":
        start -= 1
    return start


def name_stop(tree: Tree, noun: int) -> int:
    """Where the name that starts at this word, or follows it, ends."""
    stop = noun + 1
    for at in range(noun + 1, len(tree)):
        if tree[at].text[0].isupper():
            stop = at + 1
        elif not (tree[at].relation.startswith(_NAME_PARTS) and tree[at].text.isalpha()):
            break
    return stop


def is_name(tree: Tree, noun: int) -> bool:
    named = tree[noun].part == "PROPN" and tree[noun].text[0].isupper()
    return named or any(n == noun + 1 and tree[n].part == "PROPN" for n in tree.children(noun, "appos", "flat"))


def described(rules: Splitting, tree: Tree, noun: int) -> Word:
    """The noun, with the gender and number that its article or ending shows."""
    word, start = tree[noun], phrase_start(tree, noun)
    is_thing = word.part == "NOUN" and word.features.isdisjoint(("Number=Plur", "Animacy=Anim"))
    if is_thing and word.relation.startswith("nsubj"):
        genders = (key.split() for key, endings in rules.subject_endings.items() if word.lower.endswith(endings))
        word = word.showing(next(genders, ()))
    # The article may be inside the preposition before the phrase.
    articles = [start] * (start < noun) + [start - 1] * rules.definite.at(tree, start - 1)
    return next((rules.settle(word, tree[at]) for at in articles if tree[at].lower in rules.settled), word)


def with_verb(rules: Splitting, tree: Tree, noun: int, verb: int | None) -> Word:
    """A verb's ending is better evidence than the noun's tag: it shows that a doctor is a woman."""
    word = described(rules, tree, noun)
    if verb is None:
        return word
    shown = rules.agreement(tree, verb)
    # Many endings leave the gender open. The tagger is then trusted only for people.
    if len(shown.values("Gender")) > 1 and (is_name(tree, noun) or "Animacy=Anim" in word.features):
        shown = shown.only("Number")
    return word.showing(shown.features)


def _is_head(tree: Tree, at: int) -> bool:
    word = tree[at]
    in_name = word.relation.startswith(_NAME_PARTS) or word.relation == "appos" and word.head == at - 1
    return word.part in NOUNS and not in_name and word.relation != "nmod:poss" and not tree.enclosed[at]


def nouns_before(rules: Splitting, tree: Tree, comma: int, far: bool = False) -> list[int]:
    """The nouns of "the roof of the house" before a comma, nearest first. An aside may be about any of them.

    With `far`, any preposition leads on to the noun before it.
    """
    nouns: list[int] = []
    for at in reversed(range(comma)):
        word = tree[at]
        if tree.enclosed[at] or word.relation.startswith(_NAME_PARTS):
            continue
        if _is_head(tree, at):
            nouns.append(at)
        elif not (
            word.part in (*NOUNS, "ADJ", "DET", "NUM", "X")
            or word.relation in _BEFORE_NOUN
            or (word.part == "ADP" if far else rules.of.at(tree, at))
        ):
            break
    return nouns


def _parsed_antecedent(tree: Tree, comma: int, inside: int) -> int:
    noun = tree[next((n for n in tree.above(inside) if tree[n].head < comma), inside)].head
    while tree[noun].part in (*NOUNS, "X") and not _is_head(tree, noun) and tree[noun].head < noun:
        noun = tree[noun].head
    return noun


def antecedent(rules: Splitting, tree: Tree, comma: int, inside: int, signs: list[Word]) -> tuple[int, bool] | None:
    """The noun that an aside is about, and whether that is sure. If not, one pronoun stands for every likely noun.

    It must agree with `signs`. It must also be the parser's choice, unless no other noun agrees in gender.
    """

    def fitting(far: bool, *features: str) -> list[int]:
        nouns = (n for n in nouns_before(rules, tree, comma, far) if not _is_bare(rules, tree, n))
        return [n for n in nouns if all(described(rules, tree, n).agrees(sign, features) for sign in signs)]

    noun, nouns = _parsed_antecedent(tree, comma, inside), fitting(True, "Number", "Gender")
    is_plain = any(sign.values("Gender") for sign in signs) or len(nouns_before(rules, tree, comma, True)) == 1
    if len(nouns) == 1 and (is_plain or noun == nouns[0]):
        noun = nouns[0]
    else:
        nouns = fitting(False, "Number", "Gender", "Case")
    if noun not in nouns or _is_listed(rules, tree, noun, comma):
        return None
    # A person's name is seldom passed over for a noun before it.
    if len(nouns) == 1 or (noun == nouns[0] and _is_person(rules, tree, noun)):
        return noun, True
    kinds = {described(rules, tree, n).only("Number", "Gender").features for n in nouns}
    return (noun, False) if len(kinds) == 1 and len(nouns) == 2 else None


def _is_listed(rules: Splitting, tree: Tree, noun: int, stop: int) -> bool:
    is_last = tree[noun].relation == "conj" or rules.coordinators.at(tree, phrase_start(tree, noun) - 1)
    return is_last or any(n < stop for n in tree.children(noun, "conj"))


def _is_person(rules: Splitting, tree: Tree, noun: int) -> bool:
    """A name of several words, with a title or with no article."""
    has_article = phrase_start(tree, noun) < noun or rules.definite.at(tree, noun - 1)
    is_long = is_name(tree, noun) and name_stop(tree, noun) - noun > 1
    return rules.has_articles and is_long and (tree[noun].text.islower() or not has_article)


def _is_bare(rules: Splitting, tree: Tree, noun: int) -> bool:
    """A bare noun after "of", as in "a cup of tea", only says what kind."""
    is_common = not is_name(tree, noun) and tree[noun].values("Number") == {"Sing"} and tree[noun].text.islower()
    has_article = rules.definite.within(tree, noun - 1, noun + 1)
    return rules.has_articles and is_common and rules.of.at(tree, noun - 1) and not has_article


def is_narrowed(rules: Splitting, tree: Tree, noun: int) -> bool:
    """Whether an aside may be what picks the noun out: "Drivers who drink" is not "Drivers. They drink"."""
    start = phrase_start(tree, noun)
    if rules.quantifiers.within(tree, start, noun + 1) or rules.pointers.within(tree, start, noun + 1):
        return True
    # In "any gas or dust", the quantifier covers the last noun too.
    first = tree[noun].head
    if tree[noun].relation == "conj" and rules.quantifiers.within(tree, phrase_start(tree, first), first):
        return True
    # Any first word has a capital, so the tagger may take a bare plural there for a name.
    may_be_class = rules.has_articles and not rules.commas_tell and name_stop(tree, noun) == 1
    if is_name(tree, noun):
        return may_be_class
    word = described(rules, tree, noun)
    counted = bool(tree.children(noun, "nummod")) or rules.vague.at(tree, word.head)
    plural = "Number=Sing" not in word.features
    definite = rules.definite.within(tree, max(start - 1, 0), noun + 1)
    if rules.commas_tell:
        # Careless writers put a comma before any clause, and harm is done where the noun is a whole class.
        return plural and not definite and not counted and word.relation.startswith("nsubj")
    is_predicate = word.relation in ("root", "xcomp")
    if any("Degree=Sup" in tree[n].features for n in range(start, noun)) or (plural and not is_predicate):
        return True
    verbs = main_verbs(rules, tree, 0, noun + 1)
    if not verbs:
        return not (definite and start == noun)
    is_event = "Tense=Past" in tree[verbs[-1]].features or "Variant=Short" in tree[verbs[-1]].features
    is_definition = tree[verbs[-1]].part == "PUNCT" or is_predicate
    return not (is_event or is_definition or (definite and start == noun))


def has_rival(rules: Splitting, tree: Tree, noun: int, pronoun: Word, stop: int) -> bool:
    """Whether a pronoun at `stop` could be taken for a nearer noun, or for the subject of the sentence before."""
    subjects = {n for verb in main_verbs(rules, tree, 0, stop) if (n := subject_of(tree, verb)) is not None}
    others = ({n for n in range(noun + 1, stop) if _is_head(tree, n)} | subjects) - {noun}
    if noun in subjects:
        # A pronoun stays with the subject, unless an object or another subject draws it away.
        others = {n for n in others if tree[n].relation.startswith(("obj", "iobj", "nsubj", "obl:a"))}
    features = ("Number",) if "Number=Plur" in pronoun.features else ("Number", "Gender")
    return any(described(rules, tree, n).agrees(pronoun, features) for n in others)
