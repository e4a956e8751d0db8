"""The main path in a real Firefox, whose content scripts see the page through stricter wrappers than Chromium's.

The browser asks for French, which has no catalogue, and then for Dutch.
"""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from reader.browsers.registration import browsers, register
from reader.messages import say
from reader.paths import EXTENSION

from .browser import WAIT_MS

FIND_BUTTON = """
return [...document.querySelectorAll("*")]
    .flatMap((host) => [...(host.shadowRoot?.querySelectorAll("button") ?? [])])
    .find((button) => button.textContent === arguments[0] && button.checkVisibility());
"""


@pytest.fixture
def firefox(shared_home, tmp_path, monkeypatch):
    driver, binary = shutil.which("geckodriver"), shutil.which("firefox-esr") or shutil.which("firefox")
    assert driver and binary, "Put Firefox and geckodriver on PATH."
    monkeypatch.setenv("HOME", str(tmp_path))
    register([browser for browser in browsers() if browser.name == "Firefox"])
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    # Every name resolves to loopback, so Firefox's own services reach nothing outside.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("intl.accept_languages", "fr, nl-BE, en")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver, env=dict(os.environ))) as firefox:
        firefox.install_addon(str(EXTENSION), temporary=True)
        until(firefox, lambda: len(firefox.window_handles) == 2)
        firefox.switch_to.new_window("tab")
        yield firefox


def until(firefox, condition):
    return WebDriverWait(firefox, WAIT_MS / 1000, poll_frequency=0.1).until(lambda _: condition())


def button(firefox, name):
    return until(firefox, lambda: firefox.execute_script(FIND_BUTTON, name))


def text_of(firefox, name):
    return firefox.execute_script(f"return document.querySelector('{name}')?.shadowRoot.textContent ?? ''")


def test_simplify_explain_restyle_and_undo_under_a_strict_policy(firefox, site):
    firefox.get(f"{site}/letter.html?strict")
    before, first = firefox.page_source, firefox.find_element(By.ID, "first")
    ActionChains(firefox).move_to_element_with_offset(first, -200, -3).click().click().click().perform()
    button(firefox, say("Simplify", "nl")).click()
    original = button(firefox, say("Original", "nl"))
    assert "prior to commencing" not in first.text
    assert "28 days" in first.text
    assert original.value_of_css_property("border-top-left-radius") == "8px"
    assert firefox.execute_script("return CSS.highlights.get('plainread-easy').size") > 0

    ActionChains(firefox).move_to_element_with_offset(
        first, 30 - first.size["width"] // 2, 8 - first.size["height"] // 2
    ).click().perform()
    until(firefox, lambda: "·" in text_of(firefox, "plainread-card"))
    button(firefox, say("Before", "nl")).click()
    assert "prior to commencing" in text_of(firefox, "plainread-card")
    button(firefox, say("Close", "nl")).click()

    button(firefox, say("Look", "nl")).click()
    button(firefox, "Lexend").click()
    until(firefox, lambda: "Lexend" in first.value_of_css_property("font-family"))
    loaded = "return [...document.fonts].some((face) => face.family.includes('Lexend') && face.status === 'loaded')"
    until(firefox, lambda: firefox.execute_script(loaded))
    button(firefox, say("Look", "nl")).click()

    button(firefox, say("Listen", "nl")).click()
    until(firefox, lambda: firefox.execute_script("return CSS.highlights.has('plainread-sentence')"))
    original.click()
    assert firefox.page_source == before
