"""Each time is a whole new process, with its files in the system's cache."""

import subprocess
import tempfile
from functools import partial

from export.benchmark.features.samples import PAGE, SENTENCE, Samples
from export.benchmark.features.timing import Timings, typical
from export.benchmark.measuring import milliseconds
from reader.host.client import COMMAND
from tests.host.processes import running


def _plainread(*arguments: object, text: str = "") -> None:
    subprocess.run([*COMMAND, *map(str, arguments)], input=text.encode(), capture_output=True, check=True)


def run(samples: Samples) -> Timings:
    if samples.is_usual:
        yield "`--help`", "", typical(partial(_plainread, "--help"))
    yield "`simplify`", SENTENCE, typical(partial(_plainread, "simplify", text=samples.sentences))
    for name, _, text in samples.others():
        yield f"`simplify`, in {name}", SENTENCE, typical(partial(_plainread, "simplify", text=text))
    with running("simplify", samples.files["Word"]) as process:
        first = milliseconds(process.stdout.readline)
    yield "`simplify` a Word file, to the first paragraph", PAGE, first
    with tempfile.TemporaryDirectory() as out:
        yield (
            "`export` a PDF as Word",
            PAGE,
            milliseconds(partial(_plainread, "export", samples.files["PDF"], "--out", out)),
        )
