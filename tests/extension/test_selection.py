from playwright.sync_api import expect

from .browser import bodies_sent, button, marked, markup, select, simplify, status


def test_a_selection_is_rewritten_in_place_and_comes_back_exactly(browser):
    page = browser.open("letter.html")
    before, first = markup(page), page.locator("#first")
    simplify(page, first)
    assert "prior to commencing" not in first.inner_text()
    assert "28 days" in first.inner_text()
    assert "28 days" in " ".join(marked(page, "easy"))
    expect(page.get_by_role("note")).to_contain_text("It can be wrong")
    expect(page.locator("#second")).to_contain_text("require additional assistance")
    button(page, "Original").click()
    assert markup(page) == before
    assert not marked(page, "easy")


def test_dragging_over_a_few_words_rewrites_their_paragraph(browser):
    page = browser.open("letter.html")
    box = page.locator("#first").bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 12)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + 12, steps=3)
    page.mouse.up()
    button(page, "Simplify").click()
    expect(page.locator("#first")).not_to_contain_text("prior to")


def test_a_triple_click_does_not_spill_into_the_next_paragraph(browser):
    page = browser.open("letter.html")
    page.locator("#first").click(click_count=3)
    button(page, "Simplify").click()
    expect(status(page)).to_contain_text("Done")
    expect(button(page, "Original")).to_have_count(1)


def test_many_paragraphs_by_the_context_menu(browser):
    page = browser.open("letter.html")
    select(page.locator("main"))
    browser.fire("contextMenus.onClicked", {"menuItemId": "selection", "frameId": 0}, page)
    expect(button(page, "Original")).to_have_count(3)
    expect(page.locator("#easy")).to_have_text("We are here to help you. Call us on any day.")


def test_easy_text_gets_an_answer_too(browser):
    page = browser.open("letter.html")
    before = markup(page)
    select(page.locator("#easy"))
    button(page, "Simplify").click()
    expect(page.locator("#easy").get_by_text("Already easy")).to_be_visible()
    button(page.locator("#easy"), "Close").click()
    assert markup(page) == before


def test_the_level_changes_on_the_spot_and_is_remembered(browser):
    relay, page = browser.listen_to_relay(), browser.open("letter.html")
    before = markup(page)
    simplify(page, page.locator("#first"))
    button(page, "Easier").click()
    expect(button(page, "Easier")).to_be_disabled()
    expect(status(page)).to_contain_text("Done")
    button(page, "Undo all").click()
    assert markup(page) == before
    page = browser.open("letter.html")
    simplify(page, page.locator("#second"))
    asked = dict.fromkeys((body["text"][:9], body["level"]) for body in bodies_sent(relay))
    assert list(asked) == [("Applicant", "plain"), ("Applicant", "easiest"), ("Residents", "easiest")]


def test_a_slow_reply_does_not_overwrite_a_newer_choice(browser, held_host):
    page = browser.open("letter.html")
    first = page.locator("#first")
    simplify(page, first)
    plain = first.inner_text()
    with held_host():
        button(page, "Harder").click()
        expect(status(page)).to_contain_text("Making")
        button(page, "Easier").click()
        expect(status(page)).to_contain_text("Done")
    simplify(page, page.locator("#second"))
    assert first.inner_text() == plain


def test_a_slow_reply_does_not_overwrite_the_pages_newer_text(browser, held_host):
    page = browser.open("letter.html")
    with held_host():
        select(page.locator("#first"))
        button(page, "Simplify").click()
        expect(status(page)).to_contain_text("Making")
        page.evaluate("first.firstChild.data = 'The office has closed.'")
    simplify(page, page.locator("#second"))
    expect(page.locator("#first")).to_have_text("The office has closed.")
