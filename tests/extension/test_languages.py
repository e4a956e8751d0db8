"""Pages that mix languages, and controls in another."""

import re

from playwright.sync_api import expect

from tests.samples import FRENCH, OTHERS, PARAGRAPHS

from .browser import ORIGIN, bodies_sent, button, markup, select, status, tap


def mixed_page(browser):
    page = browser.open("long.html")
    page.evaluate(
        """(texts) => {
            document.documentElement.lang = "nl-BE";
            document.querySelector("style").remove();
            const made = ([id, textContent]) => Object.assign(document.createElement("p"), { id, textContent });
            document.querySelector("main").replaceChildren(...Object.entries(texts).map(made));
            document.getElementById("pt").lang = "pt-BR";
        }""",
        PARAGRAPHS | {"fr": FRENCH},
    )
    return page


def test_each_paragraph_of_a_mixed_page_is_rewritten_in_its_own_language(browser):
    relay, page = browser.listen_to_relay(), mixed_page(browser)
    before = markup(page)
    browser.simplify_page(page)
    expect(status(page)).to_contain_text("Done")
    for code, text in PARAGRAPHS.items():
        expect(page.locator(f"#{code}")).not_to_contain_text(text)
    expect(page.locator("#fr")).to_have_text(FRENCH)
    assert [body["hint"] for body in bodies_sent(relay)] == ["nl", "nl", "pt", "nl", "nl", "nl"]

    tap(page, page.locator("#ru"), "ремонта")
    expect(page.locator("plainread-card .syllables")).to_have_attribute("lang", "ru")
    button(page, "Say it").click()
    spoken = browser.until(lambda: [sent["body"] for sent in relay.evaluate("sent") if sent.get("path") == "/v1/speak"])
    assert (spoken[0]["text"], spoken[0]["hint"]) == ("ремонта", "ru")
    button(page, "Undo all").click()
    assert markup(page) == before


def test_no_english_is_left_on_a_russian_readers_screen(browser):
    browser.inside.evaluate("chrome.storage.local.set({ languages: ['en', 'ru'] })")
    page = mixed_page(browser)
    menu = browser.toolbar(page)
    menu.get_by_label("Language").select_option("Русский")
    expect(button(menu, "Упростить эту страницу")).to_be_visible()
    page = mixed_page(browser)
    select(page.locator("#fr"))
    button(page, "Упростить").click()
    expect(status(page)).to_have_text("Plainread пока не умеет упрощать этот язык.")
    select(page.locator("#ru"))
    button(page, "Упростить").click()
    expect(status(page)).to_contain_text("Готово")
    button(page, "Вид").click()
    tap(page, page.locator("#ru"), "ремонта")
    expect(page.locator("plainread-card .meaning")).to_be_visible()
    controls = page.locator(".plainread").all()
    assert {control.get_attribute("lang") for control in controls} == {"ru"}
    for name in "welcome/welcome.html", "panel/panel.html":
        own = browser.open(f"{ORIGIN}/{name}")
        expect(own.locator("html")).to_have_attribute("lang", "ru")
        controls.append(own.locator("body"))
    latin = {word for control in controls for word in re.findall("[A-Z][a-z]+", control.aria_snapshot())}
    assert latin <= {"Plainread", "Atkinson", "Lexend", "Andika", "Open", "Dyslexic", "Alt", "Shift"}


def test_pasted_text_is_marked_with_its_language(browser):
    page = browser.open(f"{ORIGIN}/panel/panel.html")
    page.get_by_role("textbox").fill("\n\n".join(PARAGRAPHS[code] for code in OTHERS))
    button(page, "Simplify").click()
    for paragraph, code in zip(page.locator("#easy > p").all(), OTHERS, strict=True):
        expect(paragraph).to_have_attribute("lang", code)
