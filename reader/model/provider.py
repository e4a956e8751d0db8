"""Find out whether a GPU really works."""

import io
from contextlib import redirect_stdout

import onnxruntime

from reader.model.network import GPU
from reader.parts import ENGLISH

SILENT = 4


def gpu_loads() -> bool:
    """onnxruntime-gpu lists its provider even with no card. So try a small model before building a big one."""
    if GPU not in onnxruntime.get_available_providers():
        return False
    onnxruntime.set_default_logger_severity(SILENT)
    # This finds the CUDA libraries that pip installed. Its complaints must not land in the easy text.
    with redirect_stdout(io.StringIO()):
        onnxruntime.preload_dlls()
    try:
        trial = onnxruntime.InferenceSession(ENGLISH / "parser.onnx", providers=[GPU], enable_fallback=False)
    except Exception:  # ONNX Runtime's errors have no narrower class.
        return False
    return bool(trial.get_providers()[0] == GPU)
