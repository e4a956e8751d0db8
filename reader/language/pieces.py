"""Cut text into words, and words into what the multilingual parser reads. Training uses the same steps."""

import re
import unicodedata
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from reader.language.parser import features

_RUN = r"[^\W_](?:[^\W_]|[\u0300-\u036f])*"
# As in the treebanks, a word keeps its hyphens and apostrophes: "из-за", "fazê-lo", "auto's".
TOKEN = re.compile(rf"(?:[^\W\d_]\.){{2,}}|{_RUN}(?:(?:[-‐‑'’]|(?<=\d)[.,:/](?=\d)){_RUN})*|\S")
# Each treebank has only one kind of quotation mark and of dash. The last is Russian's stress mark.
PLAIN_MARKS = str.maketrans("“”„«»‘’‚‐‑–—", '"""""\'\'\'----', "\u0301")
START, END, UNKNOWN = 0, 2, 3
MOST_PIECES = 8
SPELLING_BUCKETS = 1 << 14


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word).translate(PLAIN_MARKS)


def spelling(word: str) -> list[int]:
    """Hashes of the word's ending and shape, which its pieces often hide."""
    return [feature % SPELLING_BUCKETS for feature in features(_plain(word))[3:]]


class Pieces:
    def __init__(self, model: Path) -> None:
        self._model = SentencePieceProcessor(model_proto=model.read_bytes())

    def of(self, word: str) -> list[int]:
        """The word's rows in the encoder's table, which has one more row at its start than SentencePiece has."""
        ids = [piece + 1 if piece else UNKNOWN for piece in self._model.encode(_plain(word))] or [UNKNOWN]
        return ids if len(ids) <= MOST_PIECES else ids[: MOST_PIECES // 2] + ids[-MOST_PIECES // 2 :]

    def encode(self, words: list[str]) -> tuple[list[int], list[tuple[int, int]]]:
        """A sentence's rows, and where each word's first and last are among them."""
        ids, ends = [START], []
        for word in words:
            first = len(ids)
            ids += self.of(word)
            ends.append((first, len(ids) - 1))
        return [*ids, END], ends


def write_within(model: Path, alphabet: str, target: Path) -> list[int]:
    """Write the model with only the pieces that are spelled in a class of characters, and return their rows in it.

    The whole model takes more than twice as long to load.
    """
    from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

    proto, spelled = ModelProto.FromString(model.read_bytes()), re.compile(f"[▁{alphabet}]+").fullmatch
    kept = {row: piece for row, piece in enumerate(proto.pieces, 1) if spelled(piece.piece)}
    proto.ClearField("pieces")
    proto.pieces.extend(kept.values())
    target.write_bytes(proto.SerializeToString())
    return [START, *kept]
