"""The `plainread` command. Each command loads its own libraries, so that the others start quickly."""

import argparse
import atexit
import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from reader.cli.progress import draw
from reader.errors import InputError, PlainreadError
from reader.options import DECODINGS, LEVELS, METHODS

INTERRUPTED, PIPE_CLOSED = 130, 141
NEW_OBJECTS_PER_COLLECTION = 20_000


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="plainread", description="Rewrite hard text as easy text, on this computer.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    simplify = commands.add_parser("simplify", help="rewrite a document, or standard input")
    simplify.add_argument("file", nargs="?", default="-", metavar="FILE")
    simplify.add_argument("--level", choices=LEVELS, help="how easy (default: plain, or the administrator's)")
    simplify.add_argument("--language", metavar="CODE", help="the text's language (default: detect it)")
    simplify.add_argument("--decoding", choices=DECODINGS, default="greedy", help="beam is slower (default: greedy)")
    ways = f"{', '.join(METHODS)}, or several joined by + (default: the best for the language)"
    simplify.add_argument("--method", metavar="NAME", help=ways)
    simplify.add_argument("--llm-url", metavar="URL", help="for --method llm: a server on this computer")
    simplify.add_argument("--llm-model", metavar="NAME", help="for --method llm: the model, if the server needs a name")
    simplify.add_argument("--lines", action="store_true", help="treat each line as a paragraph")
    simplify.add_argument("--json", action="store_true", help="print one JSON object a paragraph")

    export = commands.add_parser("export", help="save a document, or a folder of them, as easy Word, HTML or audio")
    export.add_argument("source", type=Path, metavar="SOURCE", help="a file or a folder")
    export.add_argument("--out", type=Path, metavar="DIR", help="where to save (default: a folder there named easy)")
    levels, formats = (*LEVELS, "all", "original"), ("docx", "html", "wav")
    export.add_argument("--level", action="append", choices=levels, help="may be repeated (default: plain)")
    export.add_argument("--format", action="append", choices=formats, help="may be repeated (default: docx)")
    export.add_argument("--no-glossary", dest="glossary", action="store_false", help="leave out the list of hard words")
    export.add_argument("--corrections", type=Path, metavar="FILE", help="a table of sentences and your wording")
    export.add_argument("--speed", type=float, default=1.0, help="of the voice, from 0.5 to 2 (default: 1)")

    read = commands.add_parser("read", help="open the desktop reader")
    source = read.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, metavar="FILE")
    source.add_argument("--clipboard", action="store_true", help="make whatever was copied easier")
    read.add_argument("--browser", action="store_true", help="use the default browser, not a window")
    read.add_argument("--window", action="store_true", help=argparse.SUPPRESS)

    serve = commands.add_parser("serve", help="run the host in the foreground")
    serve.add_argument("--until-idle", action="store_true", help="end when nobody is reading")
    for name, purpose in ("connect", "let the browser extension reach Plainread"), ("doctor", "say what is wrong"):
        command = commands.add_parser(name, help=purpose)
        command.add_argument("--profile", type=Path, metavar="DIR", help="one Chromium user data folder")
    commands.add_parser("relay")
    return parser


def main() -> int:
    # What a start loads stays to the end. Searching it for garbage, then and at exit, took a tenth of a short run.
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)
    args = _parser().parse_args()
    try:
        if args.command == "serve":
            import_module("reader.host.server").serve(args.until_idle)
        elif args.command == "relay":
            import_module("reader.browsers.relay").relay()
        else:
            return int(import_module(f"reader.cli.{args.command}").run(args))
    except BrokenPipeError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (PlainreadError, OSError) as error:
        draw("")
        print(f"plainread: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
