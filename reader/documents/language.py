"""The language of a document as a whole, which is the hint for each of its paragraphs."""

from collections.abc import Sequence

from reader.documents.block import Block
from reader.text.detection import language_of

SAMPLE_BLOCKS = 100


def main_language(blocks: Sequence[Block], default: str | None = None) -> str:
    """Its words count for more than its label, since Word labels a text with the language of the template."""
    sample = blocks[:: len(blocks) // SAMPLE_BLOCKS + 1]
    label = next((block.language for block in sample if block.language), default)
    return language_of("\n".join(text[:500] for block in sample for text in block.texts), label)
