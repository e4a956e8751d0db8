import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.checks.audit import audit
from reader.rewrite import choosing
from reader.rewrite.proposer import Candidate
from reader.rewrite.sentence import analyse

pytestmark = pytest.mark.usefixtures("on_trial")

SWAPPED = [
    ("nl", "Indien u de auto heeft aangeschaft, belt u ons.", "Als u de auto heeft gekocht, belt u ons."),
    ("nl", "Het geld is ten behoeve van de bouw van de school.", "Het geld is voor de bouw van de school."),
    ("nl", "Zij is van mening dat het ongeval erg was.", "Zij vindt dat het ongeluk erg was."),
    ("da", "Såfremt du anvendte pillen, skal du ringe.", "Hvis du brugte pillen, skal du ringe."),
    ("da", "Hun er af den opfattelse, at vi bør gå.", "Hun mener, at vi bør gå."),
    ("pt", "As escolas utilizaram os medicamentos.", "As escolas usaram os remédios."),
    ("pt", "O jogo parou em virtude das chuvas.", "O jogo parou por causa das chuvas."),
    ("pt", "No entanto, a escola está localizada no centro.", "Mas a escola fica no centro."),
    ("pt", "A escola fechou na década de 1960.", "A escola fechou nos anos 1960."),
    ("pt", "O nome deriva do latim.", "O nome vem do latim."),
    ("pt", "A obra, no entanto, parou em maio.", "A obra, porém, parou em maio."),
    ("pt", "A obra parou em maio -- afirmou o prefeito.", "A obra parou em maio -- disse o prefeito."),
    ("ru", "Она утратила паспорт в длительной поездке.", "Она потеряла паспорт в долгой поездке."),
    ("ru", "Он писал о гигантском доме.", "Он писал об огромном доме."),
    ("ru", "Он писал об изумительном городе.", "Он писал о прекрасном городе."),
    ("ru", "Это наиболее важная часть наиболее крупных проектов.", "Это самая важная часть самых крупных проектов."),
    ("ru", "Длина реки составляет 16 км.", "Длина реки — 16 км."),
    ("ru", "Дания является одним из лидеров.", "Дания — один из лидеров."),
    ("ru", "Он жил на территории Московской области.", "Он жил в Московской области."),
    ("ru", "В случае повреждения кабеля звоните нам.", "При повреждении кабеля звоните нам."),
    ("ru", "Нужно проконсультироваться с врачом.", "Нужно посоветоваться с врачом."),
    ("ru", "Как правило, тигры живут одни.", "Обычно тигры живут одни."),
    ("en", "It was an erroneous answer.", "It was a wrong answer."),
]
KEPT = {
    "quotation": ("nl", "Hij zei: „Dat is thans niet aan de orde” en liep weg."),
    "open quotation": ("ru", "Он сказал: «В настоящее время денег нет."),
    "name": ("pt", "Ela trabalha na Agência de Medicamentos."),
    "name with one capital": ("ru", "Он работал в Комитете зарубежных связей."),
    "half a word": ("nl", "Vul de locatie(s) in."),
    "fixed term": ("nl", "Dat is niet noodzakelijk waar."),
    "another sense": ("nl", "Zij studeert exacte wetenschappen."),
    "mainstream": ("nl", "Het lied droeg bij aan zijn reguliere succes."),
    "an assumption": ("da", "Tilbuddet er afgivet under forudsætning af, at der ikke er råd."),
    "no cue": ("nl", "De koning ontving de gasten."),
    "reflexive": ("da", "Han benyttede sig af tilbuddet."),
    "a barred object": ("pt", "Ela realizou o sonho de ser médica."),
    "a preposition that is said again": ("pt", "Trata-se de um erro, mas não de um crime."),
    "a legal sense": ("pt", "O juiz vai dirimir as controvérsias do contrato."),
    "a preposition that is shared": ("pt", "Isso vale em um ou ambos os lados."),
    "a preposition that would be wrong": ("pt", "Ele saiu em seguida a uma reunião."),
    "clitic": ("pt", "Você pode utilizá-lo hoje."),
    "echo": ("pt", "Ele vai usar e utilizar a sala."),
    "no amount after a dash": ("ru", "Бухгалтер составляет отчёт."),
    "a list in the old case": ("ru", "Вода является источником жизни, основой здоровья."),
    "a case that would change": ("ru", "Он жил на территории Новгородской республики."),
    "commas that would be left": ("ru", "Тигры, как правило, живут одни."),
    "a linking word that ends its sentence": ("ru", "Счастливая старость, однако."),
    "a substitute that reads as another word": ("ru", "Он ушёл, желая помочь брату."),
    "a duty that began": ("ru", "Они стали обязаны платить налог."),
    "an end that is no event": ("ru", "По окончании договора он вернёт ключи."),
    "degree": ("ru", "Это более длительный путь."),
    "cue that bars": ("nl", "Ik weet niet wanneer hij komt."),
    "participle": ("nl", "Hij kan voor een dief worden aangezien, vooral in het donker."),
    "last stop": ("da", "Vi sælger æbler f.eks."),
    "a second infinitive": ("da", "Du har pligt til at betale og til at møde op."),
    "a participle before its noun": ("da", "Vi har læst de indsendte breve."),
    "more and more": ("da", "Virksomhederne efterspørger stedse mere specialiserede folk."),
    "certain ones": ("da", "Tilskuddet gives kun til visse grupper."),
    "a verb with its own preposition": ("da", "Hun begyndte at granske i de gamle breve."),
    "a term of biology": ("pt", "As asas da mosca e do morcego são órgãos análogos."),
    "a purpose that the verb would take": ("pt", "Ele desviou no ano passado quase toda a verba destinada à saúde."),
    "where a species lives": ("pt", "Ocorre nas serras de Minas Gerais."),
    "a relative after a participle": (
        "pt",
        "O documento vale por trinta dias, findos os quais o pedido será arquivado.",
    ),
    "an adjective after a last verb": ("nl", "Wij bellen u als een paspoort is vereist."),
}


def swapped(simplifier, code, text):
    return simplifier.simplify(text, language=code, method="words")[0].text


@pytest.mark.parametrize(("code", "source", "easy"), SWAPPED)
def test_a_substitute_takes_its_words_form(simplifier, code, source, easy):
    assert swapped(simplifier, code, source) == easy


@pytest.mark.parametrize("kind", KEPT)
def test_in_doubt_there_is_no_swap(simplifier, kind):
    code, source = KEPT[kind]
    assert swapped(simplifier, code, source) == source


def test_a_form_with_two_readings_never_gets_the_wrong_one(simplifier):
    assert "gegeven," not in swapped(simplifier, "nl", "Als u de gegevens niet verstrekt, stoppen wij.")
    assert " ter " not in swapped(simplifier, "pt", "Se ele possuir um carro, paga mais.")


class Edits:
    """Makes one replacement in whatever it is given."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def propose(self, requests, decoding, pause):
        return [[Candidate(request.sentence.text.replace(self.old, self.new))] for request in requests]


SOURCE = "A escola utiliza o prédio todos os dias, mas a prefeitura paga a conta de luz."
SWAP, SPLIT = Edits("utiliza", "usa"), Edits(", mas", ". Mas")


def mixed(simplifier, *steps):
    rewriter = simplifier.rewriter("pt")
    sentences = [analyse(rewriter.language, SOURCE)]
    return choosing.choose_mixed(rewriter.language, steps, sentences, rewriter.levels["plain"], "greedy", lambda: None)[
        0
    ]


def test_the_steps_of_a_mix_add_up(simplifier):
    both = SOURCE.replace("utiliza", "usa").replace(", mas", ". Mas")
    assert mixed(simplifier, SWAP, SPLIT) == mixed(simplifier, SPLIT, SWAP) == both
    assert simplifier.simplify(SOURCE)[0].text == both


def test_a_refused_step_leaves_the_sound_ones(simplifier):
    damage = Edits("paga", "não paga")
    assert mixed(simplifier, SWAP, damage) == mixed(simplifier, damage, SWAP) == SOURCE.replace("utiliza", "usa")
    assert mixed(simplifier, damage, damage) is None


def test_steps_that_are_refused_together_give_one_alone(simplifier, monkeypatch):
    def strict(found):
        return audit(found) or ["both at once"] * bool(found.swaps and found.sentence_of[-1])

    monkeypatch.setattr(choosing, "audit", strict)
    assert mixed(simplifier, SWAP, SPLIT) in (SOURCE.replace(step.old, step.new) for step in (SWAP, SPLIT))


PIECES = """indien circa ongeval t/m såfremt f.eks. kr. vedr. utilizar após a o de наиболее важный о гигантском
поскольку niet ikke não не en og e и . , ; : ( ) " « » ' - 12 😀 Anna é \x00 İ""".split(" ")


@given(st.sampled_from(["nl", "da", "pt", "ru"]), st.lists(st.sampled_from(PIECES), max_size=14))
def test_any_text_keeps_its_numbers_and_negations(simplifier, code, pieces):
    text = " ".join(pieces)
    easy = " ".join(paragraph.text for paragraph in simplifier.simplify(text, "easiest", language=code))
    assert [easy.count(word) for word in ("12", "niet", "ikke", "não")] == [
        text.count(word) for word in ("12", "niet", "ikke", "não")
    ]
