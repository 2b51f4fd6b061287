"""The judge's end of the line. It trusts nothing that it reads, and sends none of a test's code."""

from __future__ import annotations

import io
import pickle
import sys
from collections.abc import Iterator
from functools import partial, reduce
from types import BuiltinFunctionType, FunctionType, MethodType, MethodWrapperType, ModuleType
from typing import Any

from . import in_place, plain_data
from .handles import LIBRARIES, OPERATIONS, ancestry, is_handle, is_public, known_class
from .line import Line, LineClosed

#: Where the classes of a test's own objects come from.
TESTS_OWN = ("__main__", "unittest.mock")
ERROR_HOMES = ("builtins", "numpy", "pandas", "course_utils", *LIBRARIES)
LONGEST_TEXT = 5000


class Asker(Line):
    modes = ("wb", "rb")

    def __init__(self, pipes: list[str]) -> None:
        super().__init__(pipes)
        self.raised: dict[int, BaseException] = {}  # By the test's own functions.

    def open(self) -> None:
        self.handles.clear()  # The student's process may be a new one.
        super().open()

    def get(self, name: str) -> Any:
        """The notebook's variable, or None."""
        return self.ask("variable", name)

    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        return self.ask("__call__", function, *args, **kwargs)

    def ask(self, operation: str, /, *args: Any, **kwargs: Any) -> Any:
        watched = in_place.changeable([*args, *kwargs.values()])
        kind, content = self.exchange((operation, args, kwargs, watched))
        try:
            if kind == "value":
                value, changes = content
                for place, each in enumerate(watched):
                    if changes[place] is not None:
                        in_place.restore(each, changes[place])
                return value
            error = self._rebuilt(operation, *content)
        except Exception as problem:
            raise LineClosed("The answer's reply cannot be read.") from problem
        raise error

    def perform(self, question: Any) -> Any:
        """Only on what a test has lent, and never a way to its code, its frames or its globals."""
        operation, args, kwargs = question
        if type(args) is not tuple or id(args[0]) not in self.numbers:
            raise TypeError
        if operation in ("getattr", "setattr"):
            name = args[1]
            is_open = type(args[0]).__module__ in TESTS_OWN and type(name) is str
            if not (is_open and is_public(name)) or operation == "setattr":
                raise AttributeError
        return OPERATIONS[operation](*args, **kwargs)

    def tell(self, error: BaseException) -> Any:
        """Not its message, which may hold what the test expects."""
        number = len(self.raised)
        self.raised[number] = error
        return number, ancestry(type(error))

    def encode(self, message: Any) -> bytes:
        file = io.BytesIO()
        _Pickler(file, self).dump(message)
        return file.getvalue()

    def decode(self, message: bytes) -> Any:
        return plain_data.loads(message, self.resolve)

    def _rebuilt(
        self, operation: str, ours: int | None, ancestors: list[list[str]], text: str, line: str
    ) -> BaseException:
        """An exception that the test can catch by its usual class."""
        if ours is None:
            base = known_class(ancestors, ERROR_HOMES) or Exception
            # Out of a call, StopIteration would end the test's own loop as if all were well.
            if not issubclass(base, Exception) or (
                issubclass(base, StopIteration) and operation != "__next__"
            ):
                base = Exception
            text = str(text)[:LONGEST_TEXT]
            members = {"__init__": Exception.__init__, "__str__": lambda self: text}
            members["__module__"] = "builtins"  # type: ignore[assignment]
            error: BaseException = type(ancestors[0][1][:100], (base,), members)(text)
        else:
            error = self.raised[ours]
        if line:
            error.__notes__ = [f"    {str(line)[:LONGEST_TEXT]}"]
        return error


class _Pickler(pickle.Pickler):
    """The student's process may unpickle what the judge sends. The reverse never happens."""

    def __init__(self, file: io.BytesIO, judge: Asker) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.judge = judge

    def persistent_id(self, value: Any) -> Any:
        return self.judge.refer(value) if _stays(value) else None


def _stays(value: Any) -> bool:
    """Whether it is, or may hold, a part of the test. Data and libraries' objects are copied."""
    kind = type(value)
    if kind in (str, int, float, bool, tuple, list, dict):
        return False
    if is_handle(value):
        return True
    if issubclass(kind, (type, FunctionType)):
        return value.__module__ != "builtins" and not _is_importable(value)
    if kind in (MethodType, BuiltinFunctionType, MethodWrapperType):
        owner = value.__self__
        if isinstance(owner, type):
            return _stays(owner)
        return owner is not None and not isinstance(owner, ModuleType)
    return kind.__module__ in TESTS_OWN or issubclass(kind, (partial, Iterator, ModuleType))


def _is_importable(value: Any) -> bool:
    home = sys.modules.get(value.__module__)
    found = reduce(
        lambda owner, name: getattr(owner, name, None), value.__qualname__.split("."), home
    )
    return found is value and value.__module__ not in TESTS_OWN
