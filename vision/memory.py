"""Handing freed memory back to the system."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def release_freed_memory() -> None:
    """Release the holes that large arrays have left in the heap, which glibc would keep."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
