"""What the reader waits for goes to the host as urgent, and the rest as `background`."""

from playwright.sync_api import expect

from .browser import bodies_sent, button, paragraphs_received, select, status


def asked(relay):
    return [(body["text"].split()[0], body["background"]) for body in bodies_sent(relay)]


def test_work_begins_on_selection_and_the_click_needs_no_host(browser, held_host):
    relay, page = browser.listen_to_relay(), browser.open("letter.html")
    select(page.locator("#first"))
    browser.until(lambda: paragraphs_received(relay))
    browser.until(lambda: browser.inside.evaluate("chrome.storage.local.get('admin')"))
    expect(page.locator("#first")).to_contain_text("prior to")
    with held_host():
        button(page, "Simplify").click()
        expect(button(page, "Original")).to_be_visible()
    assert asked(relay)[0] == ("Applicants", True)


def test_a_click_hurries_the_work_that_the_selection_began(browser, held_host):
    relay, page = browser.listen_to_relay(), browser.open("letter.html")
    with held_host():
        select(page.locator("#first"))
        button(page, "Simplify").click()
        browser.until(lambda: asked(relay) == [("Applicants", True), ("Applicants", False)])
    expect(button(page, "Original")).to_be_visible()


def test_text_below_the_window_is_background_until_the_reader_comes_to_it(browser, held_host):
    relay, page = browser.listen_to_relay(), browser.open("long.html")
    paragraphs = page.locator("main p")
    browser.simplify_page(page)
    expect(status(page)).to_contain_text("Scroll")
    assert asked(relay) == [("Applicants", False), ("Tenants", False), ("Drivers", True)]
    with held_host():
        page.evaluate("scrollBy(0, 600)")
        browser.until(lambda: asked(relay)[-1] == ("Parents", True))
        page.evaluate("scrollBy(0, 900)")
        browser.until(lambda: asked(relay)[-1] == ("Parents", False))
    expect(paragraphs.nth(3)).not_to_contain_text("prior to")
