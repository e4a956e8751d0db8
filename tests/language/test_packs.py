"""Every language's data is whole, and gives word cards, syllables and grades."""

import pytest

from reader.language.grammar import grammar_of
from reader.language.lexicon import read_lexicon
from reader.language.syllables import syllables
from reader.language.tables import Tables
from reader.options import LEVELS, METHODS
from reader.paths import ASSETS

pytestmark = pytest.mark.usefixtures("on_trial")

CODES = sorted(path.parent.name for path in ASSETS.glob("*/forms.txt"))
CARDS = {
    "nl": ("De buren trachtten gisteren te helpen.", "trachtten", "trachten", "probeerden"),
    "da": ("Lægerne anvendte en ny metode i går.", "anvendte", "anvende", "brugte"),
    "pt": ("As escolas utilizaram os livros novos.", "utilizaram", "utilizar", "usaram"),
    "ru": ("Вчера она утратила свой паспорт.", "утратила", "утратить", "потеряла"),
}
SYLLABLES = {
    "nl": ["ver·gun·ning", "a·vond", "Bij·een·komst", "mooi", "be·ëin·di·gen"],
    "da": ["kom·mu·ne", "an·søg·ning", "barn", "ra·di·o"],
    "pt": ["pa·ga·men·to", "sa·ú·de", "á·gua", "tra·ba·lho", "não", "a·in·da"],
    "ru": ["до·ку·мент", "о·сень", "вой·на", "дом", "ли·ни·я"],
}
EASY_AND_HARD = {
    "nl": ("Wij bellen u op.", "De gemeentelijke belastingverordening wordt periodiek geëvalueerd."),
    "da": ("Vi ringer til dig.", "Den kommunale skatteforvaltning evaluerer løbende bestemmelserne."),
    "pt": ("Eu vou para casa.", "A administração municipal reavalia periodicamente a regulamentação."),
    "ru": ("Мы идём к вам.", "Муниципальная администрация периодически пересматривает постановление."),
}


@pytest.mark.parametrize("code", CODES)
def test_the_lexicon_is_large_and_every_swap_has_its_forms(code):
    entries, tables = read_lexicon(ASSETS / code / "lexicon"), Tables(ASSETS / code)
    assert len({entry.headword for entry in entries}) >= 1500
    assert [entry.headword for entry in entries if not entry.explanation or entry.part not in "nvarx"] == []
    assert [key for key, forms in tables.paradigms.items() if len(forms.slots) != len(tables.slots[key[1]])] == []
    for entry in entries:
        if entry.substitutes and entry.part in "nva":
            head, substitute = (tables.paradigms[word, entry.part] for word in (entry.headword, entry.substitutes[0]))
            assert (entry.headword, head.kind) == (entry.headword, substitute.kind)


@pytest.mark.parametrize("code", CODES)
def test_a_pack_has_its_methods_levels_and_words_of_force(simplifier, code):
    grammar = grammar_of(code)
    assert set(grammar.methods) <= set(METHODS)
    grades = [simplifier.rewriter(code).levels[level].grade for level in LEVELS]
    assert grades == sorted(grades, reverse=True)
    marks = {name for phrases in grammar.marks.values() for _, names in phrases for name in names}
    assert {"#not", "#if", "#perhaps", "#must", "#most", "#least", "#only"} <= marks


@pytest.mark.parametrize("code", CARDS)
def test_a_card_finds_its_language_and_inflects_its_substitute(simplifier, code):
    text, word, headword, substitute = CARDS[code]
    card = simplifier.look_up(text, text.index(word) + 2)
    assert (card.word, card.headword, card.substitutes[0]) == (word, headword, substitute)
    assert card.explanation
    assert len(card.syllables) > 1


def test_a_card_offers_a_substitute_only_where_its_cues_are_met(simplifier):
    fever, papers = (simplifier.look_up(f"A criança apresentou {what} na escola.", 12) for what in ("febre", "o livro"))
    assert (fever.substitutes, papers.substitutes) == (["teve"], [])
    assert papers.explanation


@pytest.mark.parametrize("code", SYLLABLES)
def test_syllables(simplifier, code):
    language = simplifier.rewriter(code).language
    assert ["·".join(syllables(language, word.replace("·", ""))) for word in SYLLABLES[code]] == SYLLABLES[code]


@pytest.mark.parametrize("code", EASY_AND_HARD)
def test_the_formula_tells_easy_from_hard(simplifier, code):
    easy, hard = (
        simplifier.simplify(text, language=code, method="split")[0].sentences[0] for text in EASY_AND_HARD[code]
    )
    assert (easy.status, hard.status) == ("already_easy", "kept")


@pytest.mark.parametrize(("code", "score"), [("nl", 82.04), ("da", 35), ("pt", 111.785), ("ru", 103.685)])
def test_each_formula_gives_its_published_score(code, score):
    formula = grammar_of(code).formula
    assert formula.score(sentences=2, words=20, syllables=30, long=5) == pytest.approx(score)
