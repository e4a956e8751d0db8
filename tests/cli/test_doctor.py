import shutil
import signal

import pytest

from reader.parts import first_parts
from tests.host.processes import ask, plainread, serving, until


def doctor(*arguments):
    result = plainread("doctor", *arguments)
    problems = [line for line in result.stdout.decode().splitlines() if line.startswith("problem")]
    assert (result.returncode, result.stderr) == (int(bool(problems)), b"")
    return result.stdout.decode(), "\n".join(problems)


@pytest.fixture
def bare(home):
    (home / "packs").unlink()
    return home


def test_all_is_well(user, home):
    plainread("connect")
    with serving(home):
        report, problems = doctor()
    assert not problems
    for finding in ("came back simplified", "The voice works", "The host is", "Firefox can reach"):
        assert finding in report


def test_before_the_first_run_it_says_what_to_run_and_sets_nothing_up(user, bare):
    report, problems = doctor()
    assert "not set up yet" in problems
    assert "plainread connect" in report
    assert "The host is not running" in report
    assert not (bare / "packs").exists()


def test_one_changed_byte_is_found(user, bare, packs):
    (bare / "packs").mkdir()
    model, words, parser, voice = (part.folder() for part in first_parts())
    for part in (model, parser, voice):
        part.symlink_to(packs / part.name)
    shutil.copytree(packs / words.name, words)
    with (words / "index.sqlite").open("r+b") as file:
        file.write(b"?")
    assert f"{words} is damaged" in doctor()[1]


def test_a_broken_connection_is_named(user, bare):
    profile = user / "profile"
    plainread("connect", "--profile", profile)
    (bare / "relay").chmod(0o600)
    assert "Chromium cannot start" in doctor("--profile", profile)[1]
    plainread("connect", "--profile", profile)
    next(profile.glob("*/*.json")).write_bytes(b"\xff")
    assert f'plainread connect --profile "{profile}"' in doctor("--profile", profile)[1]


def test_a_failed_host_and_a_frozen_one_are_named(user, bare):
    with serving(bare, HF_HUB_OFFLINE="1") as (process, address):
        until(lambda: ask(address, "/v1/status")[1][0]["state"] == "failed")
        assert "needs the internet" in doctor()[1]
        process.send_signal(signal.SIGSTOP)
        assert f"End process {process.pid}" in doctor()[1]
