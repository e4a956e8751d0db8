"""The bundled program's first lines."""

import os
import sys
from pathlib import Path

# Importing `reader` comes before onnxruntime, whose telemetry it turns off.
from reader.browsers.registration import started_by_browser
from reader.cli.main import main


def command_line(program: str, arguments: list[str]) -> list[str]:
    """A browser cannot be told to say `relay`, nor an icon on a Mac to say `read`."""
    if started_by_browser(arguments):
        return ["relay"]
    if Path(program).stem == "plainreadw" and arguments[:1] not in (["read"], ["serve"]):
        return ["read", *arguments]
    return arguments


if __name__ == "__main__":
    # The browser and the clipboard's programs must not load our copies of system libraries.
    # So a child of ours must set up its own.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    os.environ.pop("LD_LIBRARY_PATH", None)
    if libraries := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = libraries
    # A Windows program with no console has no streams.
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    sys.argv[1:] = command_line(sys.executable, sys.argv[1:])
    sys.exit(main())
