"""Every part of the pack, and how each is built."""

import errno
import shutil
from pathlib import Path

from reader.language.grammar import grammar_of
from reader.model.pack import Part, Progress
from reader.options import languages
from reader.paths import ASSETS

ENGLISH = ASSETS / "en"
GRAPHS = ENGLISH / "model" / "int8"
ADAPTER = ENGLISH / "model" / "adapter.safetensors"
BASE = ENGLISH / "model" / "base.json"
VOICE = ENGLISH / "voice" / "source.json"


def model_part(code: str = "en", graphs: str = "int8") -> Part:
    assets = ASSETS / code / "model"
    adapter = assets / ADAPTER.name

    def build(folder: Path, progress: Progress) -> None:
        from reader.model.base import fetch
        from reader.model.weights import MergedWeights, write_model

        tokenizer, base = fetch(
            assets / BASE.name, lambda share: progress("Downloading the model (1 GB, only once)", share)
        )
        weights = MergedWeights(base, adapter)
        write_model(assets / graphs, weights, folder, lambda share: progress("Building the model", share))
        shutil.copyfile(tokenizer, folder / "tokenizer.json")

    kind = "model" if graphs == GRAPHS.name else graphs
    return Part(f"{code}-{kind}", (adapter, *sorted((assets / graphs).iterdir())), build)


def words_part(code: str = "en") -> Part:
    assets = ASSETS / code

    def build(folder: Path, progress: Progress) -> None:
        progress("Building the word list", 0.0)
        import sqlite3

        if grammar_of(code).universal:
            from reader.language.tables import build_tabled_index as build_index
        else:
            from reader.language.indexing import build_index  # type: ignore[assignment]

        try:
            build_index(assets, folder / "index.sqlite")
        except sqlite3.OperationalError as error:
            raise OSError(errno.ENOSPC if error.sqlite_errorname == "SQLITE_FULL" else errno.EIO, str(error)) from error
        progress("Building the word list", 1.0)

    tables = ("slots.toml", "forms.txt", "homographs.txt") if grammar_of(code).universal else ("swaps.json",)
    sources = (*(assets / name for name in ("language.toml", *tables)), *sorted((assets / "lexicon").glob("*.txt")))
    return Part(f"{code}-words", sources, build)


def voice_part(code: str = "en") -> Part:
    source = ASSETS / code / VOICE.relative_to(ENGLISH)

    def build(folder: Path, progress: Progress) -> None:
        from reader.model.base import fetch
        from reader.speech.building import write_voice

        network, settings = fetch(source, lambda share: progress("Downloading the voice", share))
        write_voice(network, settings, folder)

    return Part(f"{code}-voice", (source,), build)


def first_parts() -> list[Part]:
    """What a first run builds, so that the network is needed only once, and never because of what someone reads."""
    from reader.language.universal import PART as parser

    return [model_part(), words_part(), parser, voice_part()]


def all_parts() -> list[Part]:
    """What an installer carries."""
    others = [code for code in languages() if code != "en"]
    voices = [voice_part(code) for code in others if (ASSETS / code / VOICE.relative_to(ENGLISH)).exists()]
    return [*first_parts(), *map(words_part, others), *voices]
