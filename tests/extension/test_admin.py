"""The administrator's settings, as the extension meets them."""

from playwright.sync_api import expect

from .browser import button, paragraphs_received, select, simplify, status


def test_a_default_level_holds_until_the_reader_changes_it_and_a_lock_after_that(browser, admin_file):
    admin_file.write_text("level = light")
    relay, page = browser.listen_to_relay(), browser.open("letter.html")
    simplify(page, page.locator("#first"))
    expect(page.get_by_text("1 of 3")).to_be_visible()
    button(page, "Easier").click()
    expect(page.get_by_text("2 of 3")).to_be_visible()
    expect(status(page)).to_contain_text("Done")

    admin_file.write_text("level = easiest\nlocked = level")
    relay, page = browser.listen_to_relay(), browser.open("letter.html")
    simplify(page, page.locator("#first"))
    expect(page.get_by_text("The level is locked.")).to_be_visible()
    expect(button(page, "Harder")).to_be_disabled()
    assert {paragraph["level"] for paragraph in paragraphs_received(relay)} == {"easiest"}


def test_a_broken_file_stops_the_work_and_the_help_page_names_the_cause(browser, admin_file):
    admin_file.write_text("level = easy")
    page = browser.open("letter.html")
    select(page.locator("#first"))
    button(page, "Simplify").click()
    expect(status(page)).to_have_text("The settings for this computer need fixing.")
    button(page, "Get help").click()
    expect(browser.page_at("welcome/welcome.html#check").get_by_text('Line 1 says "easy"')).to_be_visible()


def test_a_locked_language_is_that_of_the_controls(browser, admin_file):
    admin_file.write_text("language = da\nlocked = language")
    browser.inside.evaluate("chrome.storage.local.set({ language: 'ru' })")
    select(browser.open("letter.html").locator("#first"))
    browser.until(lambda: browser.inside.evaluate("chrome.storage.local.get('admin')"))
    page = browser.open("letter.html")
    select(page.locator("#first"))
    button(page, "Gør let").click()
    expect(page.get_by_text("Denne computer er indstillet til et andet sprog.")).to_be_visible()
    expect(page.locator("#first")).to_contain_text("prior to")
