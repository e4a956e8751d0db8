"""One real Chromium with the real extension, relay, host and model. Each test gets a new tab and default settings."""

import os
import signal
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from reader.host.client import connect, find_host
from tests.samples import EVERY_LANGUAGE

from .browser import LIBRARIES, WAIT_MS, Browser, serve

PAGES = Path(__file__).parent / "pages"
expect.set_options(timeout=WAIT_MS)


@pytest.fixture(scope="package")
def shared_home(packs, tmp_path_factory):
    """One host serves all the browser tests, so that the model loads once."""
    folder = tmp_path_factory.mktemp("home")
    (folder / "packs").symlink_to(packs)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAINREAD_HOME", str(folder))
        (folder / "settings.ini").touch()
        for name, value in (EVERY_LANGUAGE | {"PLAINREAD_SETTINGS": str(folder / "settings.ini")}).items():
            patch.setenv(name, value)
        yield folder
        if host := find_host():
            with closing(host):
                os.kill(host.address.pid, signal.SIGTERM)


@pytest.fixture(scope="package")
def site():
    with serve(PAGES, LIBRARIES) as url:
        yield url


@pytest.fixture(scope="package")
def chromium(shared_home, site, tmp_path_factory):
    with (
        sync_playwright() as playwright,
        closing(Browser(playwright, tmp_path_factory.mktemp("profile"), site)) as browser,
    ):
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    chromium.reset()
    errors, chromium.errors[:] = list(chromium.errors), []
    assert not errors


@pytest.fixture
def admin_file(shared_home):
    yield shared_home / "settings.ini"
    (shared_home / "settings.ini").write_text("")


@pytest.fixture
def held_host(shared_home):
    """Inside this context the real host is paused, so every reply is slow."""

    @contextmanager
    def hold():
        with closing(connect()) as host:
            os.kill(host.address.pid, signal.SIGSTOP)
        try:
            yield host.address.pid
        finally:
            with suppress(ProcessLookupError):
                os.kill(host.address.pid, signal.SIGCONT)

    return hold
