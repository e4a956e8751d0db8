from export.corpus.check import faults, row_faults
from export.corpus.rows import HELD_OUT, ROWS, Row, load_split
from reader.language.lexicon import read_lexicon
from reader.parts import ENGLISH


def test_every_row_and_entry_follows_the_style_guide():
    paths = [*ROWS.glob("*.txt"), *(ENGLISH / "lexicon").glob("*.txt")]
    assert [fault for path in paths for fault in faults(path)] == []


def test_the_checker_sees_a_lost_fact():
    row = Row("tax", "Do not pay Smith 20 pounds unless asked.", {"plain": "Pay the man 2 pounds if asked."})
    assert len(list(row_faults(row))) == 4


def test_held_out_topics_share_no_source_with_training():
    training = {row.source for row in load_split("train") if row.source != row.rewrites["light"]}
    assert len(training) >= 4000
    for split in HELD_OUT:
        assert load_split(split)
        assert training.isdisjoint(row.source for row in load_split(split))


def test_the_lexicon_is_large_enough():
    assert len({entry.headword for entry in read_lexicon(ENGLISH / "lexicon")}) >= 6000
