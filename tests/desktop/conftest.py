"""One real host and one real Chromium. Each test gets a new browser profile, default settings and no history."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.host.processes import serving
from tests.samples import EVERY_LANGUAGE

from .driver import WAIT_MS, Desk, Screen, launch

expect.set_options(timeout=WAIT_MS)


@pytest.fixture(scope="package")
def running_host(packs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    (folder / "packs").symlink_to(packs)
    (folder / "settings.ini").touch()
    with serving(folder, PLAINREAD_SETTINGS=str(folder / "settings.ini"), **EVERY_LANGUAGE) as (_, address):
        yield Desk(folder, address)


@pytest.fixture
def desk(running_host, monkeypatch):
    monkeypatch.setenv("PLAINREAD_HOME", str(running_host.home))
    (running_host.home / "settings.ini").write_text("")
    running_host.call("settings", settings={})
    running_host.call("history", on=True)
    running_host.call("clear")
    return running_host


@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture
def screen(chromium, desk):
    with chromium.new_context(viewport={"width": 1200, "height": 720}) as context:
        screen = Screen(context.new_page())
        yield screen
    assert not screen.errors
