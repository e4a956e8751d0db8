"""`plainread export`."""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from reader.admin import level_in_force
from reader.cli.progress import ProgressLine
from reader.documents import SUFFIXES, open_document
from reader.errors import InputError
from reader.handouts import ORIGINAL, Handout, make_handout, write_handout
from reader.handouts.corrections import read_corrections
from reader.options import LEVELS, check_speed
from reader.simplifier import Simplifier
from reader.text.sentences import sentence_spans

Target = tuple[Path, str, list[str]]  # A file to write, its format and its levels.


def _sources(source: Path, out: Path) -> list[Path]:
    if source.is_file():
        return [source]
    if not source.is_dir():
        raise InputError(f"There is no file or folder called {source}.")
    found = []
    for folder, inner, names in os.walk(source):
        inner[:] = [name for name in inner if not name.startswith(".") and not name.endswith("_files")]
        inner[:] = [name for name in inner if Path(folder, name).resolve() != out.resolve()]
        # Word keeps a ~$ file beside each open document.
        found += [Path(folder, name) for name in names if not name.startswith((".", "~$"))]
    return sorted(path for path in found if path.is_file())


def _targets(stem: Path, formats: list[str], levels: list[str]) -> Iterator[Target]:
    """Levels share a file that is printed, but not one that is listened to."""
    for suffix in formats:
        for group in ([level] for level in levels) if suffix == "wav" else [levels]:
            yield stem.with_name(f"{stem.name}.{'-'.join(group)}.{suffix}"), suffix, group


def _plan(args: argparse.Namespace) -> dict[Path, list[Target]]:
    root = args.source if args.source.is_dir() else args.source.parent
    out = args.out or root / "easy"
    if args.source.is_dir() and out.resolve() == root.resolve():
        raise InputError("Choose another folder for --out, so that the results are not taken for sources next time.")
    asked = [one for level in args.level or [None] for one in (LEVELS if level == "all" else [level])]
    levels = list(dict.fromkeys(level if level == ORIGINAL else level_in_force(level) for level in asked))
    sources = []
    for path in _sources(args.source, out):
        if path != args.source and path.suffix.lower() not in SUFFIXES:
            print(f"{path}: Left out. Plainread cannot open this kind of file.", file=sys.stderr)
        elif not (args.corrections and path.samefile(args.corrections)):
            sources.append(path)
    if not sources:
        raise InputError(f"{args.source} has no files that Plainread can open.")
    # letter.pdf and letter.docx keep their endings, so that each gets its own result.
    stems = Counter(str(path.with_suffix("")).casefold() for path in sources)
    names = {
        path: path if stems[str(path.with_suffix("")).casefold()] > 1 else path.with_suffix("") for path in sources
    }
    formats = list(dict.fromkeys(args.format or ["docx"]))
    return {path: list(_targets(out / name.relative_to(root), formats, levels)) for path, name in names.items()}


def _save(handout: Handout, target: Target, speed: float) -> None:
    path, suffix, levels = target
    path.parent.mkdir(parents=True, exist_ok=True)
    # The slow part goes to a nameless file, so that a stopped run leaves no half result for the next one to skip.
    with tempfile.TemporaryFile(dir=path.parent) as draft:
        chosen = [version for version in handout.versions if version.level in levels]
        write_handout(replace(handout, versions=chosen), suffix, draft, speed)
        draft.seek(0)
        with path.open("xb") as file:
            try:
                shutil.copyfileobj(draft, file)
                file.flush()
            except BaseException:
                file.close()
                path.unlink()
                raise


def run(args: argparse.Namespace) -> int:
    check_speed(args.speed)
    corrections = read_corrections(args.corrections) if args.corrections else {}
    unused = {sentence for _, sentence in corrections}
    progress, failed = ProgressLine(), False
    simplifier: Callable[[], Simplifier] = cache(partial(Simplifier, progress, lazy=True))
    for source, targets in _plan(args).items():
        for path in [target[0] for target in targets if os.path.lexists(target[0])]:
            print(f"{path}: Already there, so it was not made again.", file=sys.stderr)
        if not (targets := [target for target in targets if not os.path.lexists(target[0])]):
            continue
        try:
            blocks = list(open_document(source))
            levels = [level for target in targets for level in target[2]]
            show = partial(progress, source.name) if sys.stderr.isatty() else lambda share: None
            handout = make_handout(simplifier(), source.stem, blocks, levels, corrections, args.glossary, progress=show)
            for text in (text for block in blocks for text in block.texts) if unused else ():
                unused -= {text[start:end] for start, end in sentence_spans(text, handout.language_of(text))}
            progress.clear()
            for target in targets:
                _save(handout, target, args.speed)
                print(target[0], flush=True)
        except InputError as error:
            progress.clear()
            print(f"{source}: {error}", file=sys.stderr)
            failed = True
    if unused:
        print(f"Corrections that match no sentence in these files: {len(unused)}.", file=sys.stderr)
    return int(failed)
