from playwright.sync_api import sync_playwright

from export.benchmark.features.files import SCAN
from export.benchmark.features.samples import Samples
from reader.documents import open_document


def test_every_format_that_is_timed_holds_the_same_text(tmp_path):
    with sync_playwright() as playwright:
        samples = Samples(1, tmp_path / "samples", playwright)
        files = samples.files
    for name in files.keys() - {SCAN}:
        assert " ".join(block.text for block in open_document(files[name])).endswith(" ".join(samples.paragraphs)), name
