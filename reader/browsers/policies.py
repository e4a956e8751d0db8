"""Read a school's browser policies. Plainread never writes one."""

import json
import sys
from contextlib import suppress
from pathlib import Path

from reader.browsers.registration import MAKERS, NAME, SHARED_FOLDERS


def _listed(browser_name: str, policy: str) -> list[str]:
    found: list[str] = []
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            with suppress(OSError), winreg.OpenKey(hive, rf"Software\Policies\{MAKERS[browser_name]}\{policy}") as key:
                found = [winreg.EnumValue(key, at)[1] for at in range(winreg.QueryInfoKey(key)[1])]
    else:
        # Of two files that set one policy, the later name wins.
        for file in sorted(Path(SHARED_FOLDERS[browser_name]).parent.glob("policies/managed/*")):
            with suppress(OSError, ValueError, LookupError, TypeError):
                found = list(json.loads(file.read_bytes())[policy])
    return found


def blocks_relay(browser_name: str) -> bool:
    blocked = any(name in ("*", NAME) for name in _listed(browser_name, "NativeMessagingBlocklist"))
    return blocked and NAME not in _listed(browser_name, "NativeMessagingAllowlist")
