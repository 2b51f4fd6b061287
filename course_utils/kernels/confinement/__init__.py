"""Confine a process and its descendants for good, on Linux, with no privileges needed.

Landlock decides which files may be opened; seccomp closes what Landlock leaves open.
"""

import ctypes
import sys
from collections.abc import Iterable
from functools import cache

from course_utils.kernels.confinement import landlock, seccomp
from course_utils.kernels.confinement.system import PR_SET_NO_NEW_PRIVS, call, prctl

CAPABILITY_VERSION = 0x20080522
CAP_DAC_READ_SEARCH = 1 << 2


@cache
def why_no_confinement() -> str | None:
    """None where student code can be confined, or else the reason that it cannot."""
    if sys.platform != "linux":
        return "confinement needs Linux (on Windows, WSL 2)"
    try:
        landlock.version()
    except OSError as problem:
        return f"this system offers no Landlock, which needs Linux 5.13 ({problem.strerror})"
    try:
        seccomp.program()
    except OSError as problem:
        return f"seccomp cannot be used: install libseccomp ({problem})"
    return None


def confine(
    readable: Iterable[str], listable: Iterable[str], writable: Iterable[str], sockets: str
) -> None:
    """Confine this process, which must lead its own session and have one thread."""
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    landlock.restrict(readable, listable, writable, sockets)
    _drop_capabilities()
    seccomp.restrict()


def _drop_capabilities() -> None:
    header, sets = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    call("capget", header, sets)
    # Root keeps one, to read a Python that lies in someone's home. Landlock still binds it.
    kept = sets[1] & CAP_DAC_READ_SEARCH
    call("capset", header, (ctypes.c_uint32 * 6)(kept, kept))
