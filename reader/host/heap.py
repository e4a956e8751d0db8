"""Keep glibc from hoarding what the host has freed. Other systems' allocators need no telling."""

import ctypes
import platform

_IS_GLIBC = platform.libc_ver()[0] == "glibc"
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
# One sentence's buffers are below this, and are reused. A batch's go straight back to the system.
LARGEST_REUSED_BYTES = 8 << 20


def share_one_heap() -> None:
    """Call it before any thread starts. With a heap for each, every thread would keep a batch's worth of memory."""
    if _IS_GLIBC:
        tell = ctypes.CDLL(None).mallopt
        tell(M_ARENA_MAX, 1)
        tell(M_MMAP_THRESHOLD, LARGEST_REUSED_BYTES)
        tell(M_TRIM_THRESHOLD, 4 * LARGEST_REUSED_BYTES)


def give_back() -> None:
    if _IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
