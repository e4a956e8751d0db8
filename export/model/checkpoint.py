"""Copy any T5 or mT5 checkpoint into the one form that training and export read, fitted to a corpus's letters."""

import unicodedata
from collections import Counter
from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, normalizers
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, PretrainedConfig

from reader.errors import InputError
from reader.model.network import END, START
from reader.model.weights import BLOCK

# A letter is part of the language if the corpus has it this often.
COMMON_SHARE = 3e-5


def _check(config: PretrainedConfig) -> None:
    """The graphs would run any of these, and give nonsense."""
    if config.model_type not in ("t5", "mt5"):
        raise InputError(f"The checkpoint must be a T5 or an mT5, but it is a {config.model_type}.")
    if config.feed_forward_proj not in ("relu", "gated-gelu") or config.d_ff % BLOCK:
        raise InputError(f"The feed-forward layers must be relu or gated-gelu, and a multiple of {BLOCK} wide.")
    if (config.decoder_start_token_id, config.pad_token_id, config.eos_token_id) != (START, START, END):
        raise InputError(f"The start and padding token must be {START}, and the end token {END}.")


def stand_ins(tokenizer: Tokenizer, text: str) -> dict[str, str]:
    """For each common letter that the tokenizer destroys, one that it knows and the language does not use.

    flan-t5 has no "ã", so the shield would hide every "não" from the model. It can write "nao" with an "ä".
    """
    common = [c for c, count in Counter(text).most_common() if c.isalpha() and count >= COMMON_SHARE * len(text)]
    spare = sorted(piece for piece in tokenizer.get_vocab() if len(piece) == 1 and piece.isalpha())
    spare = [letter for letter in spare if not letter.isascii() and letter not in common]
    chosen = {}
    for letter in common:
        if spare and tokenizer.decode(tokenizer.encode(letter).ids) != letter:
            plain = unicodedata.normalize("NFD", letter)[0]
            chosen[letter] = min(spare, key=lambda other: unicodedata.normalize("NFD", other)[0] != plain)
            spare.remove(chosen[letter])
    return chosen


def copy_checkpoint(name: str, folder: Path, text: str) -> dict[str, str]:
    """`name` is a folder, or a model on the hub. The result is the stand-in letters."""
    _check(AutoConfig.from_pretrained(name))
    AutoModelForSeq2SeqLM.from_pretrained(name, dtype=torch.float32).save_pretrained(folder, max_shard_size="1000GB")
    tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # A word that really has a stand-in comes back changed, so the shield hides it.
    letters = stand_ins(tokenizer, text)
    there = [normalizers.Replace(letter, other) for letter, other in letters.items()]
    back = [decoders.Replace(other, letter) for letter, other in letters.items()]
    tokenizer.normalizer = normalizers.Sequence([*there, *filter(None, [tokenizer.normalizer])])
    tokenizer.decoder = decoders.Sequence([tokenizer.decoder, *back])
    tokenizer.save(str(folder / "tokenizer.json"))
    return letters
