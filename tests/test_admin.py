"""The administrator's file: how it is read, and that it holds on the command line and in the host."""

import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader import admin
from reader.admin import Settings, SettingsError, describe_settings, read_settings
from reader.desktop.store import Recent, Store
from tests.host.processes import HARD, ask, plainread, serving

LOCKS = "level = easiest\nlanguage = en\nhistory = off\nlocked = level, language, history\n"
LOCKED = Settings("easiest", "en", False, ("level", "language", "history"))


@pytest.fixture
def file(tmp_path, monkeypatch):
    """The machine's own file, in a folder that stands in for the real one."""
    (tmp_path / "etc").mkdir()
    monkeypatch.setattr(admin, "settings_folder", lambda: tmp_path / "etc")
    return tmp_path / "etc" / "settings.ini"


@pytest.fixture
def trial(tmp_path, monkeypatch):
    """A file that other processes read too."""
    monkeypatch.setenv("PLAINREAD_SETTINGS", str(tmp_path / "trial.ini"))
    return tmp_path / "trial.ini"


def test_without_a_file_nothing_is_set(file):
    assert read_settings() == Settings()
    assert str(file) in describe_settings()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_way_of_saving_it_works(file, encoding, newline):
    file.write_text(f"# Skolen på Bakken\n{LOCKS}", encoding=encoding, newline=newline)
    assert read_settings() == LOCKED


@pytest.mark.parametrize(
    "text",
    [
        LOCKS.upper(),
        '[Plainread]\n; Ours\n Level: "Easiest"  # for year 5\n'
        "LANGUAGE=en-GB\nHistory = No\nLocked = Level; Language History",
        'level = “easiest”\nlanguage = en_US\nhistory = false\nlocked = ["level"]\nlocked = language,history,\n',
    ],
)
def test_any_way_of_typing_it_works(file, text):
    file.write_text(text, encoding="utf-8")
    assert read_settings() == LOCKED
    assert "level easiest (locked)" in describe_settings()


@pytest.mark.parametrize("name", ["Settings.INI", "settings.ini.txt", "settings.txt"])
def test_the_names_that_notepad_gives_it_work_but_not_two_at_once(file, name):
    file.with_name(name).write_text(LOCKS)
    assert read_settings() == LOCKED
    file.with_name("settings.txt.txt").write_text("")
    with pytest.raises(SettingsError, match="Keep one"):
        read_settings()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("level = easy", 'Line 1 says "easy". For level, use: light, plain, easiest'),
        ("level =", 'Line 1 says ""'),
        ("\nlevel easiest", "Line 2 must have a name, = and a value"),
        ("lokced = level", 'Line 1 names "lokced"'),
        ("level = light\nlocked = levle", 'Line 2 says "levle"'),
        ("level = light\nlocked = true", 'Line 2 says "true". For locked, use: level, language, history'),
        ("language = Klingon", "For language, use: "),
        ("history = maybe", "For history, use: on"),
        ("level = light\nlevel = plain", "Line 2 sets level a second time"),
        ("locked = history", "It locks history, but does not set it"),
        ("[locked]\nlevel = light", "Line 1 must have"),
        ("{\\rtf1 level = light}", "not plain text"),
    ],
)
def test_a_mistake_is_named(file, text, cause):
    file.write_text(text)
    with pytest.raises(SettingsError) as caught:
        read_settings()
    assert cause in str(caught.value)
    assert str(file) in str(caught.value)


def test_a_file_that_cannot_be_read_is_not_taken_for_none(file):
    file.symlink_to("gone")
    with pytest.raises(SettingsError, match="must be able to read"):
        read_settings()


def test_stray_bytes_after_the_locks_never_lift_them(file):
    @given(st.binary(max_size=20) | st.text("levokd=\n #;,", max_size=20).map(str.encode))
    def check(stray):
        file.write_bytes(LOCKS.encode() + stray)
        given = admin.settings_json()["settings"]
        assert given == asdict(LOCKED) or (given["error"] and given["locked"] == LOCKED.locked)

    check()


def test_a_pupils_own_file_cannot_replace_the_machines(file, trial):
    trial.write_text("level = light")
    assert read_settings().level == "light"
    file.write_text(LOCKS)
    assert read_settings() == LOCKED


def test_history_follows_the_default_until_the_reader_chooses_and_a_lock_after_that(file, tmp_path):
    (folder := tmp_path / "reader").mkdir()
    store, letter = Store(folder), Recent("0" * 64, "Letter")
    file.write_text("history = off")
    store.remember(letter, b"Private")
    assert not store.summary()["recents"]
    with store.changing() as state:
        state.history = True
    store.remember(letter, b"Private")
    file.write_text("history = of")
    store.remember(Recent("1" * 64, "Other"), b"Other")
    assert (store.summary()["recents"], Store(folder).state.recents) == ([], [letter])
    file.write_text("history = off\nlocked = history")
    assert not store.summary()["history"]
    assert b"Letter" not in b"".join(path.read_bytes() for path in folder.iterdir())
    assert not list(folder.glob("*.copy"))


def test_the_command_line_keeps_to_it(home, trial, tmp_path):
    trial.write_text(LOCKS)
    done = plainread("simplify", "--level", "light", "--json", input=HARD.encode())
    assert json.loads(done.stdout)["level"] == "easiest"
    assert b"locked to easiest" in done.stderr
    (tmp_path / "trip.txt").write_text(HARD)
    plainread("export", tmp_path / "trip.txt", "--level", "all", "--format", "html")
    assert [path.name for path in (tmp_path / "easy").iterdir()] == ["trip.easiest.html"]
    trial.write_text("level = easy")
    done = plainread("simplify", input=HARD.encode())
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"Line 1" in done.stderr


def test_a_running_host_keeps_to_it(home, trial):
    trial.write_text("level = light")
    with serving(home, PLAINREAD_TRIAL_LANGUAGES="nl") as (_, address):

        def line(path, **body):
            return ask(address, path, body or None)[1][0]

        assert line("/v1/simplify", text=HARD)["level"] == "light"
        assert line("/v1/simplify", text=HARD, level="plain")["level"] == "plain"
        handle = line("/desktop/open", text=HARD)["document"]
        assert line(f"/desktop/{handle}/rewrite", text=HARD, level="easiest")["text"] != HARD

        trial.write_text(LOCKS.replace("= en", "= nl"))
        assert line("/v1/status")["languages"] == ["nl"]
        for path in "/v1/simplify", f"/desktop/{handle}/rewrite":
            reply = line(path, text=HARD, level="plain", language="en", hint="en")
            assert (reply["level"], reply["text"], reply["sentences"][0]["status"]) == ("easiest", HARD, "skipped")
        line("/desktop/history", on=True)
        line("/desktop/open", text=HARD, remember=True)
        line("/desktop/word", word="notify", explanation="to tell", substitutes=[], keep=True)
        assert b"notify" not in b"".join(path.read_bytes() for path in (home / "reader").iterdir())

        trial.write_text(LOCKS + "oops")
        response, (reply,) = ask(address, "/v1/simplify", {"text": HARD})
        assert response.status == 423
        assert "Line 5" in reply["error"] == line("/v1/status")["settings"]["error"]
        assert "Line 5" in line(f"/desktop/{handle}/rewrite", text=HARD, level="easiest")["error"]
