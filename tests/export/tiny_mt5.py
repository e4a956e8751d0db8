"""Run in the export environment: write a tiny random mT5, in the files that Google publishes its own in."""

import json
import sys
from pathlib import Path

import sentencepiece
import torch
from transformers import MT5Config, MT5ForConditionalGeneration

folder, text = Path(sys.argv[1]), sys.stdin.read()
folder.mkdir()
# As in the real one, the table's last rows are real pieces: here, these rare letters.
rare = "".join(map(chr, range(0x4E00, 0x4E00 + 120)))
with (folder / "spiece.model").open("wb") as out:
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*(f"{word}{mark}" for word in text.split() for mark in " .,;:!?"), rare]),
        model_writer=out,
        vocab_size=320,
        hard_vocab_limit=False,
        character_coverage=1.0,
        pad_id=0,
        eos_id=1,
        unk_id=2,
        bos_id=-1,
        minloglevel=2,
    )
(folder / "tokenizer_config.json").write_text(json.dumps({"extra_ids": 0}))
rows = len(sentencepiece.SentencePieceProcessor(str(folder / "spiece.model")))
torch.manual_seed(0)
model = MT5ForConditionalGeneration(MT5Config(rows, d_model=64, d_kv=16, d_ff=128, num_layers=2, num_heads=3))
torch.nn.init.normal_(model.lm_head.weight, std=0.25)
model.save_pretrained(folder, safe_serialization=False)
