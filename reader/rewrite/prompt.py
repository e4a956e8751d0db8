"""The model's input: six control tokens, then the sentence, with each hard word's hints right after it.

    <characters> <words> <similarity> <rank> <depth> <sentences> You must notify <[> tell </> let know <]> us. </s>

The new tokens take the last rows of the embedding table, where T5 keeps sentinels that we never use.
"""

from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from tokenizers import Tokenizer

from reader.rewrite.levels import MOST_SENTENCES, Controls
from reader.rewrite.sentence import HardWord, Sentence

RATIO_STEP = 0.05
RATIO_VALUES = 21
LOWEST_RATIOS = (0.5, 0.6, 0.0, 0.4, 0.3)
NEW_TOKENS = len(LOWEST_RATIOS) * RATIO_VALUES + MOST_SENTENCES + 3
HINTS_PER_WORD = 3


class Prompter:
    def __init__(self, tokenizer: Path, table_rows: int) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._first = table_rows - NEW_TOKENS
        self._open, self._between, self._close = range(table_rows - 3, table_rows)
        self.unknown = self._tokenizer.token_to_id("<unk>")
        self.word_tokens = lru_cache(4000)(self.tokens)

    def tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens))

    def ends(self, tokens: list[int]) -> list[int]:
        """Where each token ends in the text of them all."""
        return list(accumulate((len(self._tokenizer.id_to_token(token) or "") for token in tokens), initial=-1))[1:]

    def survives(self, word: str) -> bool:
        """Some checkpoints have too few sentinels, so the new tokens have taken their rarest pieces too."""
        tokens = self.word_tokens(word)
        return self.text(tokens) == word and max(tokens, default=0) < self._first

    def sentences(self, prompt: list[int]) -> int:
        """How many a prompt asks for."""
        return prompt[len(LOWEST_RATIOS)] - self._first - len(LOWEST_RATIOS) * RATIO_VALUES + 1

    def prompt(self, sentence: Sentence, hinted: list[HardWord], controls: Controls) -> list[int]:
        prompt = [
            self._first + kind * RATIO_VALUES + min(max(round((ratio - low) / RATIO_STEP), 0), RATIO_VALUES - 1)
            for kind, (ratio, low) in enumerate(zip(controls, LOWEST_RATIOS, strict=False))
        ]
        prompt.append(self._first + len(LOWEST_RATIOS) * RATIO_VALUES + min(controls.sentences, MOST_SENTENCES) - 1)
        encoded = self._tokenizer.encode(sentence.text)
        waiting = hinted[::-1]
        for token, (start, _) in zip(encoded.ids, [*encoded.offsets[:-1], (len(sentence.text), 0)], strict=True):
            while waiting and start >= sentence.tokens[waiting[-1].last].end:
                for number, hint in enumerate(waiting.pop().hints[:HINTS_PER_WORD]):
                    prompt += [self._between if number else self._open, *self.word_tokens(hint)]
                prompt.append(self._close)
            prompt.append(token)
        return prompt
