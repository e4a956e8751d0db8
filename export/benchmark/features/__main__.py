"""Time every feature through every interface, at a usual size and at ten times that. Use a quiet Linux machine."""

import argparse
import compileall
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import reader
from export.benchmark.features import command_line, extension, host, library, window
from export.benchmark.features.samples import Samples
from export.benchmark.features.timing import PATIENCE_MS
from export.benchmark.measuring import heading, row
from reader.model.pack import open_part
from reader.parts import all_parts

PARTS = {
    "command": ("Command line", command_line.run),
    "python": ("Python", library.run),
    "http": ("HTTP", host.run),
    "extension": ("Extension", extension.run),
    "window": ("Window", window.run),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/time-features", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="default: every part")
    args = parser.parse_args()
    expect.set_options(timeout=PATIENCE_MS)
    # What an installation has done already.
    compileall.compile_dir(Path(reader.__file__).parent, quiet=1)
    for part in all_parts():
        open_part(part)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        sizes = [Samples(times, Path(folder, str(times)), playwright) for times in (1, 10)]
        heading("Through", "What", "Usual size", "ms", "Ten times the size, ms")
        for name, run in map(PARTS.__getitem__, args.only):
            usual, tenfold = ({(what, size): time for what, size, time in run(samples)} for samples in sizes)
            for key, time in usual.items():
                row(name, *key, time, tenfold.get(key, ""))


if __name__ == "__main__":
    main()
