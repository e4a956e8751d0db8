"""Find out whether a GPU really works."""

import onnxruntime

from reader.model.network import GPU
from reader.parts import ENGLISH

SILENT = 4


def gpu_loads() -> bool:
    """onnxruntime-gpu lists its provider even with no card. So try a small model before building a big one."""
    if GPU not in onnxruntime.get_available_providers():
        return False
    onnxruntime.set_default_logger_severity(SILENT)
    try:
        trial = onnxruntime.InferenceSession(ENGLISH / "parser.onnx", providers=[GPU], enable_fallback=False)
    except Exception:  # ONNX Runtime's errors have no narrower class.
        return False
    return bool(trial.get_providers()[0] == GPU)
