"""Documents that mix languages, controls in another, and the administrator's settings."""

import re

from playwright.sync_api import expect

from reader.desktop.client import entrance, open_source
from tests.samples import FRENCH, PARAGRAPHS

from .driver import LETTER, Screen, book


def test_each_paragraph_is_rewritten_marked_and_spoken_in_its_own_language(screen):
    screen.page.set_viewport_size({"width": 1200, "height": 1400})
    screen.open("\n\n".join([*PARAGRAPHS.values(), FRENCH]))
    easy = screen.page.locator("[data-side=easy] .passage")
    assert easy.evaluate_all("all => all.map(one => one.lang)") == [*PARAGRAPHS, "fr"]
    assert not set(easy.all_text_contents()) & set(PARAGRAPHS.values())
    screen.tap(screen.sentences("easy").filter(has_text="ремонта"), "ремонта")
    screen.press("Say it")
    assert screen.wait_for(lambda: screen.sent("speak"))[0]["hint"] == "ru"
    screen.keys("Escape")
    screen.press("Hard words")
    for code in PARAGRAPHS:
        expect(screen.page.locator(f"[data-side=original] [lang={code}] .hard").first).to_be_visible()


def test_no_english_is_left_in_a_russian_browser(chromium, desk):
    with chromium.new_context(locale="ru-RU") as context:
        screen = Screen(context.new_page())
        screen.page.goto(
            entrance(open_source(PARAGRAPHS["ru"], remember=True) | {"error": "This file has no text in it."})
        )
        expect(screen.alert).to_contain_text("В этом файле нет текста.")
        expect(screen.page.locator("html")).to_have_attribute("lang", "ru")
        shown = ""
        for tool in reversed(screen.page.get_by_role("navigation").get_by_role("button").all()):
            tool.click()
            shown += screen.page.locator("body").aria_snapshot()
        expect(screen.button("Открыть файл")).to_be_visible()
        names = "Plainread Atkinson Lexend Andika Open Dyslexic Word Ctrl Alt Enter Esc Tab English Nederlands Dansk"
        assert set(re.findall(r"\b[A-Z][a-z]+\b", shown)) <= set(names.split())
        screen.page.get_by_label("Язык").select_option("Dansk")
        expect(screen.button("Åbn en fil")).to_be_visible()
    assert not screen.errors


def test_every_bundled_font_has_cyrillic(screen):
    screen.open(LETTER)
    screen.press("Look")
    script = "[...document.fonts].filter(face => face.unicodeRange.includes('U+400')).length == 8"
    screen.wait_for(script)


def test_a_default_level_gives_way_to_the_readers_own_and_a_lock_does_not(screen, desk):
    file = desk.home / "settings.ini"
    file.write_text("level = light")
    screen.open(LETTER)
    expect(screen.button("Light")).to_have_attribute("aria-pressed", "true")
    screen.press("Side by side")
    screen.wait_for(lambda: desk.call("state")["settings"])
    assert "level" not in desk.call("state")["settings"]
    screen.press("Plain")
    screen.wait_for(lambda: desk.call("state")["settings"].get("level") == "plain")

    file.write_text("level = easiest\nhistory = off\nlocked = level, history")
    screen.open(LETTER)
    expect(screen.button("Easiest")).to_have_attribute("aria-pressed", "true")
    expect(screen.button("Plain")).to_be_disabled()
    screen.press("Open")
    expect(screen.page.get_by_label("Keep my history")).to_be_disabled()
    assert b"Applicants" not in desk.stored()

    file.write_text("histroy = off")
    screen.start()
    expect(screen.alert).to_contain_text('Line 1 names "histroy"')


def test_only_text_that_cannot_be_seen_yet_is_background_work(screen):
    screen.open(book(2))
    screen.wait_for(lambda: screen.sent("rewrite")[-1]["background"])
    urgent = [not sent["background"] for sent in screen.sent("rewrite")]
    assert urgent[0]
    assert urgent == sorted(urgent, reverse=True)
