"""Landlock's three system calls. conda-forge has no binding, so they are made directly.

See https://docs.kernel.org/userspace-api/landlock.html for the numbers.
"""

import os
import stat
import struct
from collections.abc import Iterable
from functools import cache

from course_utils.kernels.confinement.system import call

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = PATH_BENEATH = 1

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1 << 0, 1 << 1, 1 << 2, 1 << 3
MAKE_CHAR, MAKE_SOCK, MAKE_BLOCK, TRUNCATE = 1 << 6, 1 << 9, 1 << 11, 1 << 14
READ = EXECUTE | READ_FILE | READ_DIR
FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
ABSTRACT_SOCKETS_AND_SIGNALS = 0b11

TRUNCATION_SINCE, SIGNALS_SINCE = 3, 6


@cache
def version() -> int:
    return call("syscall", CREATE_RULESET, 0, 0, ASK_VERSION)


def restrict(
    readable: Iterable[str], listable: Iterable[str], writable: Iterable[str], sockets: str
) -> None:
    """Deny every file but these. In `sockets`, a socket can be made and nothing removed."""
    everything = (1 << {1: 13, 2: 14}.get(version(), 15)) - 1
    scope = ABSTRACT_SOCKETS_AND_SIGNALS if version() >= SIGNALS_SINCE else 0
    handled = struct.pack("=QQQ", everything, 0, scope)
    ruleset = call("syscall", CREATE_RULESET, handled, len(handled), 0)
    for path in readable:
        _allow(ruleset, path, READ)
    for path in listable:
        _allow(ruleset, path, READ_DIR)
    for path in writable:
        _allow(ruleset, path, everything & ~(MAKE_CHAR | MAKE_BLOCK))
    _allow(ruleset, sockets, MAKE_SOCK)
    call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH)
    except FileNotFoundError, PermissionError:
        return
    if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
        rights &= FOR_FILES
    call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    os.close(descriptor)
