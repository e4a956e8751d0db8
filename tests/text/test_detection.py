import subprocess
import sys
from pathlib import Path
from unicodedata import normalize

import pytest

from reader.errors import PackError
from reader.language import shared
from reader.simplifier import Simplifier
from reader.text.detection import language_of
from reader.text.sentences import sentence_spans

pytestmark = pytest.mark.usefixtures("on_trial")

TEXTS = {
    "en": "Tenants must notify the landlord prior to any repairs.",
    "nl": "De huurder moet de verhuurder tevens vooraf een brief sturen.",
    "da": "Såfremt du flytter, skal du give kommunen besked.",
    "pt": "O morador deve solicitar o documento antes de viajar.",
    "ru": "В настоящее время жители получают письма по почте.",
}
NEIGHBOURS = [line.split("|") for line in Path(__file__).with_name("neighbours.txt").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("code", TEXTS)
@pytest.mark.parametrize("hint", [None, *TEXTS, "fr-CA"])
def test_a_sentence_outweighs_its_hint(code, hint):
    assert language_of(TEXTS[code], hint) == code


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("In Rosmalen verloor hij pas in de finale van Hewitt.", "nl"),
        ("Jantaram juntos horas antes da festa.", "pt"),
        ("Regningen for FN-operationen ventes at overstige 13 mia. kroner.", "da"),
    ],
)
def test_text_that_the_detector_takes_for_english_is_not(text, code):
    assert language_of(text) == code


@pytest.mark.parametrize(("text", "hint"), [("Portal municipal", "pt-BR"), ("Contact", "nl"), ("Kontakt", "da")])
def test_a_short_heading_follows_the_hint(text, hint):
    assert language_of(text, hint) == hint[:2]


@pytest.mark.parametrize(("code", "text"), NEIGHBOURS)
def test_a_neighbouring_language_is_skipped_whatever_the_hint(simplifier, code, text):
    for hint in (None, code, *TEXTS):
        (paragraph,) = simplifier.simplify(text, hint=hint)
        assert (hint, paragraph.text, paragraph.sentences[0].status) == (hint, text, "skipped")


def test_each_paragraph_and_each_sentence_has_its_own_language(simplifier):
    paragraphs = simplifier.simplify("\n\n".join(TEXTS.values()), hint="nl")
    assert [(p.language, p.sentences[0].status) for p in paragraphs] == [(code, "simplified") for code in TEXTS]
    (mixed,) = simplifier.simplify(" ".join(TEXTS.values()))
    assert mixed.text == " ".join(paragraph.text for paragraph in paragraphs)


@pytest.mark.parametrize(
    "text", [TEXTS["da"], "В настоящее время жители района ещё получают письма.", "Ele vai efetuar a inscrição amanhã."]
)
def test_loose_accents_change_nothing(simplifier, text):
    loose = normalize("NFD", text)
    (found,), (expected,) = simplifier.simplify(loose), simplifier.simplify(text)
    assert (found.text, found.language) == (expected.text, expected.language)
    assert (found.sentences[0].source, found.sentences[0].status) == (loose, "simplified")


@pytest.mark.parametrize("unseen", ["\xad", "\u200b"])
def test_an_unseen_break_does_not_cut_a_word(simplifier, unseen):
    (found,) = simplifier.simplify(TEXTS["nl"].replace("tevens", f"te{unseen}vens"))
    assert found.text == simplifier.simplify(TEXTS["nl"])[0].text
    for unchanged in f"We met at the cafe\u0301 on Mon{unseen}day.", unseen:
        for language in None, "en", "nl":
            assert simplifier.simplify(unchanged, language=language)[0].text == unchanged


def test_stress_marks_do_not_hide_russian(simplifier):
    (found,) = simplifier.simplify("Заяви\u0301тель обя\u0301зан предоста\u0301вить необходи\u0301мые документы.")
    assert found.language == "ru"
    assert found.sentences[0].status != "skipped"


def test_english_loads_no_other_pack(packs):
    script = (
        f"import sys, reader; s = reader.Simplifier(); s.simplify({TEXTS['en'] + ' Van Gogh met de Gaulle. OK.'!r}); "
        "print(*s._rewriters, *sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"nl", "da", "pt", "ru", "sentencepiece", "wordfreq", "reader.language.universal"}.isdisjoint(loaded)


def test_a_lazy_simplifier_loads_the_english_model_only_for_english(packs):
    simplifier = Simplifier(lazy=True)
    assert simplifier.simplify(TEXTS["nl"])[0].sentences[0].status == "simplified"
    assert not simplifier.rewriter("en")._proposers
    assert simplifier.simplify(TEXTS["en"])[0].sentences[0].status == "simplified"


def test_a_language_that_cannot_be_fetched_is_skipped_and_the_rest_work(packs, monkeypatch):
    tries = []

    def offline(part, progress):
        tries.append(part.name)
        raise PackError("There is no network.")

    monkeypatch.setattr(shared, "open_part", offline)
    monkeypatch.setattr(shared, "shared_parser", type(shared.shared_parser)())
    paragraphs = Simplifier().simplify("\n\n".join(TEXTS.values()))
    assert [p.sentences[0].status for p in paragraphs] == ["simplified", *["skipped"] * 4]
    assert "Go online" in paragraphs[1].sentences[0].reason
    assert tries == ["parser"]


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("nl", ["Stuur het t.a.v. Dhr. J. de Vries, bijv. per post.", "Hij belt u."]),
        ("da", ["Mødet er den 1. marts kl. 10 hos bl.a. Hansen.", "Du må gerne komme."]),
        ("pt", ["O Sr. Lima mora na Av. Brasil, conforme o art. 5 da lei.", "Ele ligou."]),
        ("ru", ["А. С. Пушкин жил в г. Москве на ул. Арбат с женой.", "Потом он уехал."]),
    ],
)
def test_an_abbreviation_ends_no_sentence(code, sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, code)] == sentences


def test_a_hint_keeps_text_with_english_names_from_the_english_model():
    assert language_of("Blade of Fire is de tweede roman in de fantasiereeks van Stuart Hill.", "nl") == "nl"
