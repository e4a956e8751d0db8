"""The checks guard free text in every language. Each case is a source, and the damage done to it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.checks.alignment import align
from reader.checks.audit import audit
from reader.rewrite.sentence import analyse

SOURCES = {
    "nl": "Indien u niet betaalt, kan de gemeente de huurder in Utrecht waarschijnlijk 30 euro boete geven.",
    "da": "Såfremt du ikke betaler, kan kommunen sandsynligvis give lejeren i Odense en bøde på 30 kroner.",
    "pt": "Se você não efetuar o pagamento, a prefeitura de Recife provavelmente pode cobrar 30 reais do morador.",
    "ru": "Если вы не заплатите, банк, вероятно, может незамедлительно передать суду в Казани 30 документов.",
}
DAMAGE = {
    "lost negation": {"nl": ("niet ", ""), "da": ("ikke ", ""), "pt": ("não ", ""), "ru": ("не за", "за")},
    "added negation": {
        "nl": ("30 euro", "geen 30 euro"),
        "da": ("give", "ikke give"),
        "pt": ("pode", "não pode"),
        "ru": ("может", "не может"),
    },
    "lost condition": {"nl": ("Indien", "Omdat"), "da": ("Såfremt", "Da"), "pt": ("Se v", "V"), "ru": ("Если в", "В")},
    "turned condition": {
        "nl": ("Indien", "Tenzij"),
        "da": ("Såfremt", "Medmindre"),
        "pt": ("Se", "Quando"),
        "ru": ("Если", "Пока"),
    },
    "lost hedge": {
        "nl": ("waarschijnlijk ", ""),
        "da": ("sandsynligvis ", ""),
        "pt": ("provavelmente ", ""),
        "ru": (", вероятно,", ""),
    },
    "added bound": {
        "nl": ("30", "maximaal 30"),
        "da": ("30", "højst 30"),
        "pt": ("30", "até 30"),
        "ru": ("30", "около 30"),
    },
    "duty": {"nl": ("kan", "moet"), "da": ("kan", "skal"), "pt": ("pode", "deve"), "ru": ("может", "должен")},
    "tense": {"nl": ("kan", "kon"), "da": ("kan", "kunne"), "pt": ("pode", "podia"), "ru": ("может", "мог")},
    "number": dict.fromkeys(SOURCES, ("30", "300")),
    "name": {"nl": ("Utrecht", "Gouda"), "da": (" i Odense", ""), "pt": ("Recife", "Natal"), "ru": (" в Казани", "")},
    "person": {"nl": (" u ", " ik "), "da": (" du ", " jeg "), "pt": ("você", "ele"), "ru": (" вы ", " мы ")},
    "lost word": {"nl": (" boete", ""), "da": ("lejeren ", ""), "pt": (" do morador", ""), "ru": ("суду ", "")},
    "added word": {
        "nl": ("de huurder", "de nieuwe huurder"),
        "da": ("en bøde", "en stor bøde"),
        "pt": ("do morador", "do novo morador"),
        "ru": ("суду", "новому суду"),
    },
    "ending or preposition": {
        "nl": ("de huurder", "de huurders"),
        "da": ("lejeren", "lejerne"),
        "pt": ("do morador", "ao morador"),
        "ru": ("суду", "суд"),
    },
    "roles": {
        "nl": ("de gemeente de huurder", "de huurder de gemeente"),
        "da": ("kommunen sandsynligvis give lejeren", "lejeren sandsynligvis give kommunen"),
        "pt": (
            "Recife provavelmente pode cobrar 30 reais do morador",
            "morador provavelmente pode cobrar 30 reais do Recife",
        ),
        "ru": (
            "банк, вероятно, может незамедлительно передать суду",
            "суд, вероятно, может незамедлительно передать банку",
        ),
    },
}
# A source, a sound split of it, and damage to that split.
SPLITS = {
    "nl": (
        "De bank heeft de klant niet gebeld, maar de gemeente kan de huurder een brief sturen.",
        "De bank heeft de klant niet gebeld. Maar de gemeente kan de huurder een brief sturen.",
        [
            ("niet ", ""),
            ("heeft", "is"),
            ("kan", "kon"),
            ("Maar", "Want"),
            ("gemeente kan de huurder", "huurder kan de gemeente"),
        ],
    ),
    "da": (
        "Banken har ikke ringet til kunden, men kommunen kan sende lejeren et brev.",
        "Banken har ikke ringet til kunden. Men kommunen kan sende lejeren et brev.",
        [
            ("ikke ", ""),
            ("har", "er"),
            ("kan", "kunne"),
            ("til", "fra"),
            ("kommunen kan sende lejeren", "lejeren kan sende kommunen"),
        ],
    ),
    "pt": (
        "O banco chamou o cliente, mas o síndico pode chamar o morador sem aviso.",
        "O banco chamou o cliente. Mas o síndico pode chamar o morador sem aviso.",
        [
            ("sem", "com"),
            ("chamou", "chama"),
            ("pode", "podia"),
            ("síndico pode chamar o morador", "morador pode chamar o síndico"),
        ],
    ),
    "ru": (
        "Банк не позвонил клиенту, но мать может отправить дочь в школу.",
        "Банк не позвонил клиенту. Но мать может отправить дочь в школу.",
        [
            ("не ", ""),
            ("может", "могла"),
            ("Банк не позвонил клиенту", "Банку не позвонил клиент"),
            ("мать может отправить дочь", "дочь может отправить мать"),
        ],
    ),
}


def faults(simplifier, code, source, rewrite):
    language = simplifier.rewriter(code).language
    return [fault.reason for fault in audit(align(language, analyse(language, source), rewrite))]


@pytest.mark.parametrize("code", SOURCES)
@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_rewrite_is_refused(simplifier, code, kind):
    source = SOURCES[code]
    assert faults(simplifier, code, source, source) == []
    assert faults(simplifier, code, source, source.replace(*DAMAGE[kind][code]))


@pytest.mark.parametrize("code", SPLITS)
def test_a_sound_split_passes_and_a_damaged_one_does_not(simplifier, code):
    source, split, damages = SPLITS[code]
    assert faults(simplifier, code, source, split) == []
    assert [damage for damage in damages if not faults(simplifier, code, source, split.replace(*damage))] == []


def test_a_substitute_passes_only_in_the_right_form(simplifier):
    source = "De gemeenten trachten het afval te beperken."
    assert faults(simplifier, "nl", source, "De gemeenten proberen het afval te beperken.") == []
    assert faults(simplifier, "nl", source, "De gemeenten probeerden het afval te beperken.")


@given(st.sampled_from(list(SOURCES)), st.data())
def test_no_word_can_be_dropped_doubled_or_moved(simplifier, code, data):
    words = SOURCES[code].split()
    at, to = (data.draw(st.integers(1, len(words) - 2)) for _ in range(2))
    rest = words[:at] + words[at + 1 :]
    changed = data.draw(
        st.sampled_from([rest, [*words[:to], words[at], *words[to:]], [*rest[:to], words[at], *rest[to:]]])
    )
    assert bool(faults(simplifier, code, SOURCES[code], " ".join(changed))) == (changed != words)
