"""One-shot prompts, from a language's `prompts.toml`."""

import tomllib
from pathlib import Path

# The benchmark found the first two best.
KINDS = ("syntax", "redundancy", "order", "anaphora")


class Prompts:
    def __init__(self, path: Path) -> None:
        self._words = tomllib.loads(path.read_text(encoding="utf-8"))

    def messages(self, kind: str, sentence: str) -> list[dict[str, str]]:
        words = self._words
        example, question = (
            f"{words['instruction']}\n{words['hard']} {text}\n{words['easy']}"
            for text in (words[kind]["hard"], sentence)
        )
        turns = ("user", example), ("assistant", words[kind]["easy"]), ("user", question)
        return [{"role": role, "content": content} for role, content in turns]

    def rewrite_in(self, answer: str, source: str) -> str:
        """The first paragraph after any reasoning, without the label or the quotation marks that models add."""
        answer = answer.rpartition("</think>")[2].rpartition(self._words["easy"])[2].strip()
        text = " ".join(answer.partition("\n\n")[0].split())
        quoted = len(text) > 1 and text[0] in '"“«' and text[-1] in '"”»' and source[0] != text[0]
        return text[1:-1].strip() if quoted else text
