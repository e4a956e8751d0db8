"""Tests use the real model. It is built once, in a folder that outlives the run."""

import os
import signal
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings

from reader import Simplifier
from reader.host.client import find_host
from reader.model.pack import open_part
from reader.parts import first_parts

BUILT_HOME = Path(os.environ.get("PLAINREAD_TEST_HOME") or Path(__file__).parent.parent / ".cache" / "home")
os.environ["PLAINREAD_HOME"] = str(BUILT_HOME)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def packs():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAINREAD_HOME", str(BUILT_HOME))
        return [open_part(part) for part in first_parts()][0].parent


@pytest.fixture(scope="session")
def simplifier(packs):
    return Simplifier()


@pytest.fixture(scope="session")
def language(simplifier):
    return simplifier.language


@pytest.fixture
def on_trial(monkeypatch):
    """Every language is switched on."""
    monkeypatch.setenv("PLAINREAD_TRIAL_LANGUAGES", "nl,pt,ru,da")


@pytest.fixture
def home(packs, tmp_path, monkeypatch):
    """A new data folder with the pack already in it. Any host started there is stopped afterwards."""
    folder = tmp_path / "home"
    folder.mkdir(mode=0o700)
    (folder / "packs").symlink_to(packs)
    monkeypatch.setenv("PLAINREAD_HOME", str(folder))
    yield folder
    monkeypatch.setenv("PLAINREAD_HOME", str(folder))
    if host := find_host():
        with closing(host):
            os.kill(host.address.pid, signal.SIGTERM)
