"""The way to the host: who can use it, and what the reader sees when it fails."""

import os
import signal
from contextlib import closing

from playwright.sync_api import expect

from reader.browsers.registration import register
from reader.host.client import connect, find_host

from .browser import ORIGIN, bodies_sent, button, markup, select, simplify, status


def press_simplify(page, name="#first"):
    select(page.locator(name))
    button(page, "Simplify").click()


def test_an_untouched_page_runs_one_small_script_and_asks_nothing(browser):
    relay, page = browser.listen_to_relay(), browser.open("letter.html")
    session, scripts = browser.context.new_cdp_session(page), []
    session.on("Debugger.scriptParsed", lambda script: scripts.append(script["url"]))
    page.locator("h1").click()
    browser.open(f"{ORIGIN}/welcome/welcome.html").get_by_role("button").first.wait_for()
    session.send("Debugger.enable")
    assert [url for url in scripts if url.startswith("chrome-extension:")] == [f"{ORIGIN}/page/watch.js"]
    assert relay.evaluate("sent") == []
    assert "plainread" not in markup(page)


def test_a_pages_script_cannot_press_our_buttons(browser):
    relay, page = browser.listen_to_relay(), browser.open("letter.html")
    select(page.locator("#first"))
    button(page, "Simplify").evaluate("(button) => button.click()")
    assert page.evaluate("typeof chrome.runtime") == "undefined"
    simplify(page, page.locator("#second"))
    page.evaluate("""() => {
        for (const { shadowRoot } of document.querySelectorAll("*"))
            shadowRoot?.querySelectorAll("button").forEach((button) => button.click());
    }""")
    expect(button(page, "Original")).to_have_count(1)
    expect(button(page.locator("#second"), "Original")).to_be_visible()
    assert {body["text"][:9] for body in bodies_sent(relay) if not body["background"]} <= {"Residents"}


def test_after_a_crash_the_next_click_starts_the_host_again(browser):
    with closing(connect()) as host:
        os.kill(host.address.pid, signal.SIGKILL)
    page = browser.open("letter.html")
    simplify(page, page.locator("#first"))
    with closing(find_host()) as again:
        assert again.address.pid != host.address.pid


def test_a_crash_during_work_gives_one_sentence_and_one_button(browser):
    page = browser.open("letter.html")
    # Each differs, or the host would answer all but the first few from its recent results.
    sentences = [f" Drivers in zone {number} are required to pay prior to leaving." for number in range(300)]
    page.evaluate("(sentences) => first.append(...sentences)", sentences)
    relay = browser.listen_to_relay()
    with closing(connect()) as host:
        press_simplify(page)
        # The host is asked for its state with the request, and again once the reply is slow.
        browser.until(lambda: sum("state" in message.get("data", {}) for message in relay.evaluate("received")) > 1)
        os.kill(host.address.pid, signal.SIGKILL)
    expect(status(page)).to_have_text("Plainread stopped.")
    button(page, "Try again").click()
    expect(status(page)).not_to_have_text("Plainread stopped.")
    with closing(browser.until(find_host)) as again:
        assert again.address.pid != host.address.pid


def test_without_the_app_the_reader_is_sent_to_help(browser):
    browser.registration.manifest.unlink()
    browser.stop_worker()
    try:
        page = browser.open("letter.html")
        press_simplify(page)
        expect(status(page)).to_have_text("You need the Plainread app on this computer.")
        button(page, "Get help").click()
        help_page = browser.page_at("welcome/welcome.html#check")
        expect(help_page.get_by_text("plainread doctor")).to_be_visible()
    finally:
        register([browser.registration])
    button(help_page, "Try again").click()
    expect(help_page.get_by_text("Plainread is ready.")).to_be_visible()


def test_work_survives_a_stop_of_the_service_worker(browser, held_host):
    relay, page = browser.listen_to_relay(), browser.open("letter.html")
    with held_host():
        press_simplify(page)
        browser.until(lambda: relay.evaluate("sent"))
        browser.stop_worker()
    expect(button(page, "Original")).to_be_visible()


def test_closing_the_tab_cancels_its_work(browser, held_host):
    relay, page = browser.listen_to_relay(), browser.open("letter.html")
    with held_host():
        press_simplify(page)
        request = browser.until(lambda: [sent for sent in relay.evaluate("sent") if "body" in sent])[0]
        page.close()
        assert browser.until(lambda: {"id": request["id"], "cancel": True} in relay.evaluate("sent"))
