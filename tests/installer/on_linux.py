"""The .deb, from its arrival to its removal. scripts/test-installer runs these, in order, on one computer."""

import dataclasses
import io
import json
import os
import re
import shutil
import subprocess
import tarfile
import textwrap
from contextlib import contextmanager, suppress

import pytest
from PIL import ImageGrab
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

from installer import CACHE, VERSION
from reader.options import languages
from tests.desktop.test_window import display, find, on_display, output, press, wait_for_text, xdotool  # noqa: F401
from tests.extension.browser import WAIT_MS, button, select, serve, simplify
from tests.host.processes import HARD, ask, running, until
from tests.installer.computer import booted
from tests.installer.trials import DOCUMENTS, HARD_TEXTS, assert_simplified, assert_spoken, installer_file, sentences

PUPILS = ("ann", "ben", "cem")
SCHOOL_POLICIES = {
    "/etc/chromium/policies/managed/school.json": '{"HomepageLocation": "about:blank"}',
    "/etc/firefox/policies/policies.json": '{"policies": {"DisableTelemetry": true}}',
}
SETTINGS = "/etc/plainread/settings.ini"
expect.set_options(timeout=WAIT_MS)


@pytest.fixture(scope="module")
def pc(tmp_path_factory):
    with booted(CACHE / "debian", tmp_path_factory.mktemp("pc")) as computer:
        for pupil in PUPILS:
            computer.run("root", f"useradd {pupil} && install -d -m 755 -o {pupil} -g {pupil} /home/{pupil}")
        for name, policy in SCHOOL_POLICIES.items():
            computer.path(name).parent.mkdir(parents=True)
            computer.path(name).write_text(policy)
        shutil.copytree(DOCUMENTS, computer.path("/srv/files"))
        shutil.copyfile(installer_file("plainread_{}_*.deb"), computer.path("/srv/plainread.deb"))
        computer.files_before = computer.files()
        computer.said = computer.run("root", "dpkg --install /srv/plainread.deb")
        yield computer


def photograph(name):
    (CACHE / "pictures").mkdir(exist_ok=True)
    ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).save(CACHE / "pictures" / f"{name}.png")


def on_screen(pc, pupil, script):
    return pc.showing(pupil, f"env DISPLAY={os.environ['DISPLAY']} BROWSER=false {script}")


@contextmanager
def changed(file, content):
    before = file.read_bytes() if file.exists() else None
    file.write_bytes(content)
    try:
        yield
    finally:
        file.unlink() if before is None else file.write_bytes(before)


def printed_policy(pc, start):
    """A policy exactly as the IT person is given it."""
    steps = pc.path("/opt/plainread/browsers/README.txt").read_text()
    return textwrap.dedent(re.search(rf'^    {{"{start}".*?}}$(?=\n\n)', steps, re.M | re.S)[0]).encode()


def click_simplify(pc, pupil):
    port = pc.path(f"/home/{pupil}/profile/DevToolsActivePort")
    port.unlink(missing_ok=True)
    chromium = "chromium --user-data-dir=profile --remote-debugging-port=0 --password-store=basic --no-first-run"
    pages = DOCUMENTS.parents[1] / "extension" / "pages"
    with serve(pages) as site, on_screen(pc, pupil, chromium), sync_playwright() as playwright:
        address = f"http://127.0.0.1:{until(lambda: port.exists() and port.read_text().split())[0]}"
        context = playwright.chromium.connect_over_cdp(address).contexts[0]
        context.set_default_timeout(WAIT_MS)
        until(lambda: list(port.parent.glob("Default/Extensions/*/*/manifest.json")))
        page = context.new_page()

        def has_extension():
            """A page that loaded before the extension did has no button."""
            page.goto(f"{site}/letter.html")
            page.bring_to_front()
            select(page.locator("#first"))
            with suppress(PlaywrightTimeout):
                button(page, "Simplify").wait_for(timeout=WAIT_MS / 6)
                return True

        until(has_extension)
        simplify(page, page.locator("#first"))
        expect(page.locator("#first")).not_to_contain_text("prior to commencing")
        photograph(f"chromium-{pupil}")


def test_it_installs_without_python_and_leaves_the_schools_policies_alone(pc):
    assert not pc.attempt("ann", "ls /usr/bin/python* /usr/lib/*/libpython*").stdout
    assert "Firefox does not" in pc.said
    assert {name: pc.path(name).read_text() for name in SCHOOL_POLICIES} == SCHOOL_POLICIES
    assert not [name for name in pc.files() - pc.files_before if "/policies" in name]
    pc.run("ann", "cd /opt/plainread && sha256sum --check --quiet SHA256SUMS")
    assert pc.run("ann", "find /opt/plainread /etc/plainread -writable -o ! -readable") == ""
    assert "onnxruntime" in pc.run("ann", "cat /usr/share/doc/plainread/copyright")


def test_it_is_in_the_menu_under_open_with_and_on_a_key(pc):
    assert pc.run("ann", "desktop-file-validate /usr/share/applications/plainread*.desktop") == ""
    assert "plainread.desktop" in pc.run("ann", "gio mime application/pdf")
    schema = "org.gnome.settings-daemon.plugins.media-keys"
    place = pc.run("ann", f"gsettings get {schema} custom-keybindings").split("'")[1]
    assert "'plainread read --clipboard'" in pc.run(
        "ann", f"gsettings list-recursively {schema}.custom-keybinding:{place}"
    )


def test_a_pupil_with_an_empty_home_simplifies_a_pdf(pc):
    lines = pc.run("ann", "plainread simplify /srv/files/leaflet.pdf --json")
    assert "simplified" in {sentence["status"] for sentence in sentences(lines)}
    assert int(pc.run("ann", "du --summarize --block-size=1M .").split()[0]) < 3


@pytest.mark.parametrize("name", ["scan.pdf", "features.docx", "pandoc.epub", "sources/guide.md", "chromium.mhtml"])
def test_other_documents_open(pc, name):
    assert len(pc.run("ann", f"plainread simplify /srv/files/{name}").split()) > 20


@pytest.mark.parametrize("code", languages())
def test_each_language_is_simplified_spoken_and_saved(pc, code):
    assert_simplified(pc.run("ann", "plainread simplify --json", HARD_TEXTS[code]), code)
    pc.run("ann", f"cat >{code}.txt", HARD_TEXTS[code])
    pc.run("ann", f"plainread export {code}.txt --out {code} --format wav --format docx --format html")
    assert_spoken(pc.path(f"/home/ann/{code}"))


def test_the_window_opens_a_file_and_what_was_copied(pc):
    pc.run("ann", "cat >letter.txt", HARD)
    with on_screen(pc, "ann", "plainread read letter.txt"):
        wait_for_text("must tell")
        photograph("window")
    until(lambda: not find("Plainread"))
    with running("-quiet", "-selection", "clipboard", command=["xclip"]) as clipboard:
        clipboard.stdin.write(b"Residents are required to purchase a ticket prior to travelling.")
        clipboard.stdin.close()
        with on_screen(pc, "ann", "plainread read --clipboard"):
            wait_for_text("buy a ticket")


def test_simplify_is_there_in_chromium_with_no_step_at_all(pc):
    assert not pc.data("ben").exists()
    click_simplify(pc, "ben")


def test_two_pupils_cannot_reach_each_other(pc):
    ann, ben = pc.start_host("ann"), pc.start_host("ben")
    assert [ask(host, "/v1/simplify", {"text": HARD})[0].status for host in (ann, ben)] == [200, 200]
    assert ask(dataclasses.replace(ann, token=ben.token), "/v1/status")[0].status == 401
    for script in "cat /home/ann/.local/share/plainread/host.json", "ls /home/ann/.local/share/plainread/reader":
        assert "Permission denied" in pc.attempt("ben", script).stderr


def test_the_doctor_finds_the_chain_whole_and_quotes_no_reader(pc):
    report = pc.run("ann", "plainread doctor")
    for finding in "pack is whole", "voice works", "Scans can", "libraries load", "Edge can reach", "Firefox can reach":
        assert finding in report
    assert not re.search("letter|Applicants|ticket", report)
    with changed(pc.path("/etc/chromium/policies/managed/block.json"), b'{"NativeMessagingBlocklist": ["*"]}'):
        assert "problem A policy stops Chromium" in pc.attempt("ann", "plainread doctor").stdout


@pytest.mark.parametrize(
    ("pattern", "named"), [("packs/en-words-*/*.sqlite", "en-words"), ("assets/en/*.onnx", "assets/en")]
)
def test_damage_is_named_and_never_run_or_rebuilt(pc, pattern, named):
    file = next(pc.path("/opt/plainread").glob(pattern))
    with changed(file, file.read_bytes()[:-1] + b"?"):
        result = pc.attempt("ann", "plainread simplify", HARD)
        assert f"{file.name} is damaged" in pc.attempt("ann", "plainread doctor").stdout
    assert (result.returncode, result.stdout) == (1, "")
    assert re.search(f"{named}.* is damaged. Install Plainread again", result.stderr)
    assert not {"packs", "base"} & {path.name for path in pc.data("ann").iterdir()}


def test_the_printed_policy_forces_the_extension_into_chromium(pc):
    (offer,) = pc.path("/usr/lib/chromium/extensions").iterdir()
    policy = pc.path("/etc/chromium/policies/managed/plainread.json")
    with changed(offer, b"{}"), changed(policy, printed_policy(pc, "ExtensionSettings")):
        click_simplify(pc, "cem")


def _have_firefox_ask():
    """The first-run page asks after the host if its address ends in #check. A Firefox that is starting loses keys."""
    press("Welcome to Plainread.*", "ctrl+l", "ctrl+c")
    if (address := output("xclip", "-o", "-selection", "clipboard")).startswith("moz-extension:"):
        xdotool("type", f"{address.partition('#')[0]}#check")
        xdotool("sleep", 1, "key", "Return", "sleep", 3, "key", "F5", "sleep", 10)


def test_the_printed_policy_lets_firefox_esr_reach_the_host(pc):
    (pc.data("cem") / "host.json").unlink(missing_ok=True)
    policy = pc.path("/etc/firefox/policies/policies.json")
    with changed(policy, printed_policy(pc, "policies")), on_screen(pc, "cem", "firefox-esr"):
        host = until(lambda: pc.host("cem") or _have_firefox_ask())
        assert ask(host, "/v1/status")[0].status == 200


def _make_newer(package):
    control = subprocess.check_output(["dpkg-deb", "--ctrl-tarfile", package])
    with tarfile.open(fileobj=io.BytesIO(control)) as old, tarfile.open(package.with_name("control.tar"), "w") as new:
        for member in filter(tarfile.TarInfo.isfile, old):
            content = old.extractfile(member).read().replace(b"\nArchitecture", b"+1\nArchitecture")
            member.size = len(content)
            new.addfile(member, io.BytesIO(content))
    subprocess.run(["ar", "d", package, "control.tar.zst"], check=True)
    subprocess.run(["ar", "ra", "debian-binary", package, package.with_name("control.tar")], check=True)
    package.with_name("control.tar").unlink()


def test_an_upgrade_under_running_hosts_keeps_the_data_and_the_settings(pc):
    pc.run("root", f"sed -i 's/^# level = plain/level = easiest/; s/^# locked.*/locked = level/' {SETTINGS}")
    _make_newer(pc.path("/srv/plainread.deb"))
    assert pc.start_host("ann") != pc.start_host("ben")
    assert len(pc.plainreads()) >= 2
    saved = {path: path.read_bytes() for path in (pc.data("ann") / "reader").rglob("*") if path.is_file()}
    assert any(b"letter.txt" in content for content in saved.values())
    pc.run("root", "dpkg --install /srv/plainread.deb")
    assert pc.run("root", "dpkg-query --show plainread").split()[1] == f"{VERSION}+1"
    assert not pc.plainreads()
    assert {path: path.read_bytes() for path in saved} == saved
    assert json.loads(pc.run("ann", "plainread simplify --json --level light", HARD))["level"] == "easiest"
    click_simplify(pc, "ben")


def test_removal_leaves_only_the_pupils_data(pc):
    pc.start_host("ann")
    pc.run("root", "dpkg --purge plainread")
    assert not pc.plainreads()
    assert pc.files() - pc.files_before == set()
    # dpkg takes away an empty folder that no other package lists.
    assert pc.files_before - pc.files() <= {"/opt", "/etc/opt"}
    assert "plainread" not in pc.run("ann", "gio mime application/pdf; gsettings list-recursively")
    assert any((pc.data("ann") / "reader").iterdir())
