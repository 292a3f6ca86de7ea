"""Lets play have the processor first."""

import os
import sys


def give_way(niceness: int) -> None:
    """Lowers this process's priority. Windows has just one step for it."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
