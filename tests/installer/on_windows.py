"""The Windows installer, under Wine. scripts/test-installer runs these in order.

Wine makes everyone an administrator and keeps no file rights, so neither of those is tried here.
"""

import json
import shutil
import subprocess
from contextlib import closing

import pytest

from installer.wine import make_prefix
from reader.browsers.framing import frames, read_messages
from reader.browsers.registration import REGISTRY_KEYS
from reader.host.address import Address
from reader.host.client import Host
from reader.options import languages
from tests.host.processes import HARD, running
from tests.installer.computer import SLOWEST_SECONDS
from tests.installer.trials import (
    DOCUMENTS,
    HARD_TEXTS,
    ON_TRIAL,
    assert_simplified,
    assert_spoken,
    installer_file,
    sentences,
)

USER = "Zoë Иванова"
SCHOOL_POLICY = r"HKLM\Software\Policies\Google\Chrome"
OTHER_PROGRAM = r"HKLM\Software\Classes\.epub\OpenWithProgids"


class Windows:
    def __init__(self, prefix):
        self.inside = [*make_prefix(prefix, USER), ON_TRIAL]
        self.disk = prefix / "drive_c"
        self.local = self.disk / "users" / USER / "AppData" / "Local"
        self.folder = self.disk / "Program Files" / "Plainread"

    def attempt(self, *command, text=""):
        command = [*self.inside, "wine", *map(str, command)]
        return subprocess.run(command, input=text.encode(), capture_output=True, cwd=self.disk, timeout=SLOWEST_SECONDS)

    def run(self, *command, text=""):
        result = self.attempt(*command, text=text)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout.decode(errors="replace")

    def plainread(self, *arguments, text=""):
        return self.run(self.folder / "plainread.exe", *arguments, text=text)

    def install(self, *options):
        return self.run(installer_file("plainread-{}-setup.exe"), "/S", *options)

    def uninstall(self):
        """With _?= it does not hand over to a copy of itself, so it can be waited for."""
        shutil.copyfile(self.folder / "uninstall.exe", self.disk / "remove.exe")
        place = "C:\\" + str(self.folder.relative_to(self.disk)).replace("/", "\\")
        # NSIS wants that last argument without quotes.
        (self.disk / "remove.bat").write_text(f"chcp 65001\r\nC:\\remove.exe /S _?={place}\r\n", encoding="utf-8")
        self.run("cmd", "/c", "remove.bat")

    def registry(self, key):
        self.attempt("reg", "export", key, "C:\\keys.reg", "/y")
        found = (self.disk / "keys.reg").read_text("utf-16") if (self.disk / "keys.reg").exists() else ""
        (self.disk / "keys.reg").unlink(missing_ok=True)
        return found

    def traces(self):
        """Whatever names Plainread, outside the pupil's own data."""
        text = self.registry("HKLM\\Software") + self.registry("HKCU\\Software")
        paths = [path for path in self.disk.rglob("*") if not path.is_relative_to(self.local / "plainread")]
        names = [*text.splitlines(), *(str(path.relative_to(self.disk)) for path in paths)]
        return [name for name in names if "plainread" in name.lower() or "Simplify" in name]

    def host(self):
        return Host(Address(**json.loads((self.local / "plainread" / "host.json").read_text())))


@pytest.fixture(scope="module")
def pc(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("pc") / "wine"
    windows = Windows(prefix)
    # Wine's own services must not hold the pipes of the command that happens to start them.
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run([*windows.inside, "sh", "-c", "wineserver --persistent && wine wineboot"], check=True, **quiet)
    try:
        windows.run("reg", "add", SCHOOL_POLICY, "/v", "HomepageLocation", "/d", "about:blank")
        windows.run("reg", "add", OTHER_PROGRAM, "/v", "Other.Book", "/f")
        windows.policies = windows.registry(r"HKLM\Software\Policies")
        windows.said = windows.install("/AllUsers")
        yield windows
    finally:
        subprocess.run([*windows.inside, "sh", "-c", "wineserver --kill; wineserver --wait"])
        shutil.rmtree(prefix)


def ask_as_a_browser(pc, hive):
    """Follow the registry to the manifest, and the manifest to the relay."""
    name = pc.registry(f"{hive}\\{REGISTRY_KEYS['Edge']}").split('"')[1]
    file = pc.disk / name.removeprefix("C:\\\\").replace("\\\\", "/")
    manifest = json.loads(file.read_text())
    with running(file.parent / manifest["path"], manifest["allowed_origins"][0], command=[*pc.inside, "wine"]) as relay:
        relay.stdin.write(frames({"id": 1, "path": "/v1/simplify", "body": {"text": HARD}}))
        relay.stdin.flush()
        reply = next(read_messages(relay.stdout))
        relay.stdin.close()
        relay.wait()
    assert "data" in reply, (reply, (pc.local / "plainread" / "host.log").read_text(errors="replace"))
    assert reply["data"]["sentences"][0]["status"] == "simplified"
    return reply["data"]


def test_it_installs_silently_for_everyone_and_leaves_policies_alone(pc):
    assert "Each browser needs one more step" in pc.said
    assert pc.registry(r"HKLM\Software\Policies") == pc.policies
    assert "Plainread.Document" in pc.registry(r"HKLM\Software\Classes\.pdf")
    menu = pc.disk / "ProgramData" / "Microsoft" / "Windows" / "Start Menu" / "Programs"
    assert (menu / "Plainread.lnk").exists()
    shortcut = (menu / "Simplify copied text.lnk").read_bytes()
    assert "read --clipboard".encode("utf-16-le") in shortcut
    # The key, then its flags: Ctrl is 2 and Alt is 4.
    assert shortcut[64:66] == b"S\x06"


@pytest.mark.parametrize("code", languages())
def test_each_language_is_simplified_and_spoken(pc, code):
    assert_simplified(pc.plainread("simplify", "--json", text=HARD_TEXTS[code]), code)
    (pc.disk / f"{code}.txt").write_text(HARD_TEXTS[code], encoding="utf-8")
    pc.plainread("export", f"{code}.txt", "--out", code, "--format", "wav", "--format", "docx")
    assert_spoken(pc.disk / code)


def test_a_pdf_is_simplified(pc):
    shutil.copy(DOCUMENTS / "leaflet.pdf", pc.disk)
    assert "simplified" in {one["status"] for one in sentences(pc.plainread("simplify", "leaflet.pdf", "--json"))}


def test_the_relay_starts_a_host_and_the_doctor_agrees(pc):
    ask_as_a_browser(pc, "HKLM")
    report = pc.plainread("doctor")
    for finding in (
        "pack is whole",
        "voice works",
        "Scans can",
        "host is ready",
        "Chrome can reach",
        "Firefox can reach",
    ):
        assert finding in report


def test_an_upgrade_under_a_running_host_keeps_the_data_and_the_settings(pc):
    (pc.disk / "ProgramData" / "Plainread" / "settings.ini").write_text("level = easiest\nlocked = level\n")
    (outdated := pc.folder / "packs" / "en-model-outdated").mkdir()
    with closing(pc.host()) as host:
        assert host.ask("/desktop/open", {"text": HARD, "remember": True}).status == 200
    saved = {path: path.read_bytes() for path in (pc.local / "plainread" / "reader").rglob("*") if path.is_file()}
    pc.install()
    with pytest.raises(ConnectionRefusedError):
        pc.host()
    assert not outdated.exists()
    assert saved and {path: path.read_bytes() for path in saved} == saved
    assert ask_as_a_browser(pc, "HKLM")["level"] == "easiest"


def test_removal_leaves_only_the_pupils_data(pc):
    pc.uninstall()
    assert pc.traces() == []
    assert "Other.Book" in pc.registry(OTHER_PROGRAM)
    assert any((pc.local / "plainread" / "reader").iterdir())


def test_one_person_can_install_it_in_their_own_folder(pc):
    pc.install("/CurrentUser")
    pc.folder = pc.local / "Programs" / "Plainread"
    assert "plainread" not in pc.registry("HKLM\\Software").lower()
    assert not (pc.disk / "ProgramData" / "Plainread").exists()
    ask_as_a_browser(pc, "HKCU")
    pc.plainread("export", "en.txt", "--out", "home", "--format", "wav")
    assert_spoken(pc.disk / "home")
    pc.uninstall()
    assert pc.traces() == []


def test_an_old_windows_is_refused_with_its_own_code(pc):
    pc.run("winecfg", "-v", "win7")
    # Linux keeps the low byte of 1633.
    assert pc.attempt(installer_file("plainread-{}-setup.exe"), "/S").returncode == 1633 % 256
    assert pc.traces() == []
