"""Has Windows end all that this process started, however this process ends."""

import ctypes
import sys
from ctypes import wintypes
from functools import cache

assert sys.platform == "win32"

EXTENDED_LIMIT_INFORMATION = 9
KILL_ON_JOB_CLOSE = 0x2000
THIS_PROCESS = wintypes.HANDLE(-1)


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("scheduling", wintypes.DWORD * 2),
        ("io", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


@cache
def end_children_with_this_process() -> None:
    """Children join their parent's job. Its one handle is never closed, except by this process's end."""
    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel.CreateJobObjectW.restype = wintypes.HANDLE
    job, limits = wintypes.HANDLE(kernel.CreateJobObjectW(None, None)), _Limits(flags=KILL_ON_JOB_CLOSE)
    if not (
        job
        and kernel.SetInformationJobObject(
            job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        and kernel.AssignProcessToJobObject(job, THIS_PROCESS)
    ):
        raise ctypes.WinError(ctypes.get_last_error())
