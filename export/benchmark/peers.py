"""Other runtimes, given the shipped model's weights. They only decode: token ids in, token ids out."""

import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from reader.model.network import END, START
from reader.model.pack import checksum
from reader.parts import ADAPTER

Tokens = list[int]
Peer = Callable[[list[Tokens], int], list[Tokens]]  # Prompts, as one batch, and the number of beams.
LIMIT_TOKENS = 200
THREADS = os.cpu_count() or 1
# OpenVINO and NNCF report their use unless they find these.
os.environ.update(CI="true", NNCF_CI="1")


def _name_apart(vocabulary: Path) -> None:
    """CTranslate2 gives T5's last rows names that are already taken, and would read our control tokens as others."""
    words = json.loads(vocabulary.read_text(encoding="utf-8"))
    first = {word: number for number, word in reversed(list(enumerate(words)))}
    named = [word if first[word] == number else f"<row_{number}>" for number, word in enumerate(words)]
    vocabulary.write_text(json.dumps(named), encoding="utf-8")


def converted() -> Path:
    """The folder of each peer's own form of the model. It takes a few minutes to make, so it is kept."""
    folder = Path("runs", "peers", checksum(ADAPTER)[:12])
    if not folder.exists():
        from ctranslate2.converters import TransformersConverter
        from optimum.intel import OVModelForSeq2SeqLM
        from optimum.onnxruntime import ORTModelForSeq2SeqLM, ORTQuantizer
        from optimum.onnxruntime.configuration import AutoQuantizationConfig

        from export.model.merged import save_merged

        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as name:
            scratch, made = Path(name), Path(name, "made")
            merged = save_merged(scratch / "merged")
            TransformersConverter(str(merged)).convert(str(made / "ctranslate2"), quantization="int8")
            _name_apart(made / "ctranslate2" / "shared_vocabulary.json")
            exported = OVModelForSeq2SeqLM.from_pretrained(merged, export=True, load_in_8bit=True, compile=False)
            exported.save_pretrained(made / "openvino")
            ORTModelForSeq2SeqLM.from_pretrained(merged, export=True).save_pretrained(scratch / "onnx")
            settings = AutoQuantizationConfig.avx512_vnni(is_static=False, per_channel=True)
            for graph in (scratch / "onnx").glob("*.onnx"):
                ORTQuantizer.from_pretrained(graph.parent, graph.name).quantize(settings, made / "optimum", None)
            made.rename(folder)
    return folder


def ctranslate2_peer(folder: Path) -> Peer:
    import ctranslate2

    words = json.loads((folder / "ctranslate2" / "shared_vocabulary.json").read_text(encoding="utf-8"))
    numbers = {word: number for number, word in enumerate(words)}
    translator = ctranslate2.Translator(str(folder / "ctranslate2"), compute_type="int8", intra_threads=THREADS)

    def decode(prompts: list[Tokens], beams: int) -> list[Tokens]:
        spelled = [[words[token] for token in prompt] for prompt in prompts]
        results = translator.translate_batch(spelled, beam_size=beams, max_decoding_length=LIMIT_TOKENS)
        return [[numbers[word] for word in result.hypotheses[0]] for result in results]

    return decode


def _generating(model: Any) -> Peer:
    import torch
    from torch.nn.utils.rnn import pad_sequence

    # Torch only picks the next token here. Its idle threads would spin against the runtime's.
    torch.set_num_threads(1)

    def decode(prompts: list[Tokens], beams: int) -> list[Tokens]:
        ids = pad_sequence([torch.tensor(prompt) for prompt in prompts], batch_first=True, padding_value=START)
        settings = {"num_beams": beams, "max_new_tokens": LIMIT_TOKENS, "early_stopping": beams > 1}
        rows = model.generate(input_ids=ids, attention_mask=(ids != START).long(), **settings)[:, 1:].tolist()
        return [row[: [*row, END].index(END)] for row in rows]

    return decode


def openvino_peer(folder: Path) -> Peer:
    from optimum.intel import OVModelForSeq2SeqLM

    # Its default on recent processors is bfloat16, in which this model writes nonsense.
    settings = {"INFERENCE_NUM_THREADS": THREADS, "INFERENCE_PRECISION_HINT": "f32", "CACHE_DIR": ""}
    return _generating(OVModelForSeq2SeqLM.from_pretrained(folder / "openvino", ov_config=settings))


def optimum_peer(folder: Path) -> Peer:
    import onnxruntime
    from optimum.onnxruntime import ORTModelForSeq2SeqLM

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return _generating(ORTModelForSeq2SeqLM.from_pretrained(folder / "optimum", session_options=options))


PEERS = {"CTranslate2": ctranslate2_peer, "OpenVINO": openvino_peer, "Optimum": optimum_peer}
