"""Tell browsers where the relay is: this user's by `plainread connect`, and everyone's by an installer."""

import base64
import hashlib
import json
import os
import shlex
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reader.errors import InputError
from reader.host.client import COMMAND
from reader.paths import EXTENSION, home

NAME = "org.plainread.relay"
FIREFOX_ID = "reader@plainread.org"
# Where each browser looks on Linux, for all users, and on Windows, under HKCU and then HKLM.
SHARED_FOLDERS = {
    "Chrome": "/etc/opt/chrome/native-messaging-hosts",
    "Chromium": "/etc/chromium/native-messaging-hosts",
    "Edge": "/etc/opt/edge/native-messaging-hosts",
    "Firefox": "/usr/lib/mozilla/native-messaging-hosts",
}
MAKERS = {"Chrome": r"Google\Chrome", "Chromium": "Chromium", "Edge": r"Microsoft\Edge", "Firefox": "Mozilla"}
REGISTRY_KEYS = {name: rf"Software\{maker}\NativeMessagingHosts\{NAME}" for name, maker in MAKERS.items()}


def chromium_id(extension: Path = EXTENSION) -> str:
    """The public `key` in the extension's manifest fixes it. An installer's copy has the key of whoever built it."""
    key = base64.b64decode(json.loads((extension / "manifest.json").read_bytes())["key"])
    return "".join(chr(ord("a") + int(digit, 16)) for digit in hashlib.sha256(key).hexdigest()[:32])


@dataclass(frozen=True)
class Browser:
    name: str
    manifest: Path
    registry_key: str = ""


def browsers() -> list[Browser]:
    file, user = f"{NAME}.json", Path.home()
    if sys.platform == "win32":
        return [Browser(name, home() / "browsers" / name / file, key) for name, key in REGISTRY_KEYS.items()]
    if sys.platform == "darwin":
        root = user / "Library" / "Application Support"
        folders = {"Chrome": "Google/Chrome", "Chromium": "Chromium", "Edge": "Microsoft Edge"}
        firefox = root / "Mozilla" / "NativeMessagingHosts"
    else:
        root = Path(os.environ.get("XDG_CONFIG_HOME") or user / ".config")
        folders = {"Chrome": "google-chrome", "Chromium": "chromium", "Edge": "microsoft-edge"}
        firefox = user / ".mozilla" / "native-messaging-hosts"
    found = [Browser(name, root / folder / "NativeMessagingHosts" / file) for name, folder in folders.items()]
    return [*found, Browser("Firefox", firefox / file)]


def manifest_in_use(browser: Browser) -> Path | None:
    """The one that the browser will find. The user's own comes before an installer's."""
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            with suppress(FileNotFoundError):
                return Path(winreg.QueryValue(hive, browser.registry_key))
        return None
    shared = Path(SHARED_FOLDERS[browser.name], browser.manifest.name)
    return next((path for path in (browser.manifest, shared) if path.exists()), None)


def started_by_browser(arguments: list[str]) -> bool:
    """Chromium names the extension's origin. Firefox names the manifest, and then the extension."""
    first, *rest = arguments or [""]
    return first.startswith("chrome-extension://") or (first.endswith(".json") and rest == [FIREFOX_ID])


def launcher() -> Path:
    return home() / ("relay.bat" if sys.platform == "win32" else "relay")


def launcher_text() -> str:
    """A browser passes the relay no arguments of ours, and may lack our environment, so a script holds both."""
    command = [*COMMAND, "relay"]
    if sys.platform == "win32":
        script = f'set "PLAINREAD_HOME={home()}"\n{subprocess.list2cmdline(command)}\n'
        return "@echo off\nchcp 65001 >nul\n" + script.replace("%", "%%")
    return f"#!/bin/sh\nexport PLAINREAD_HOME={shlex.quote(str(home()))}\nexec {shlex.join(command)}\n"


def manifest_text(browser_name: str, program: str, extension: Path = EXTENSION) -> str:
    allowed = {"allowed_origins": [f"chrome-extension://{chromium_id(extension)}/"]}
    if browser_name == "Firefox":
        allowed = {"allowed_extensions": [FIREFOX_ID]}
    return json.dumps({"name": NAME, "description": "Plainread", "path": program, "type": "stdio", **allowed})


def profile_browser(profile: Path) -> Browser:
    if sys.platform == "win32":
        raise InputError("On Windows, all profiles share one connection. Leave out --profile.")
    return Browser("Chromium", profile.resolve() / "NativeMessagingHosts" / f"{NAME}.json")


def register(chosen: list[Browser]) -> None:
    launcher().write_text(launcher_text(), encoding="utf-8")
    launcher().chmod(0o700)
    for browser in chosen:
        browser.manifest.parent.mkdir(parents=True, exist_ok=True)
        browser.manifest.write_text(manifest_text(browser.name, str(launcher())), encoding="utf-8")
        if sys.platform == "win32" and browser.registry_key:
            import winreg

            winreg.SetValue(winreg.HKEY_CURRENT_USER, browser.registry_key, winreg.REG_SZ, str(browser.manifest))
