"""Make unseeded random numbers repeatable, and tell which cells draw them."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, Callable  # noqa: UP035

from .loading import on_import
from .private_apis import IDLE_SEEDS, NUMPY_UNPICKLER, supply_entropy

#: These make a generator only to give it another's state, or to draw error bars.
NO_LUCK = ("copy", NUMPY_UNPICKLER, "seaborn.algorithms")


class _Entropy(int):
    """`RandomState(5)` asks for entropy too, and drops it before it returns. That is no draw."""

    randomness: Randomness
    place: tuple[int, int]  # The frame and the instruction that asked for it.

    def __del__(self) -> None:
        caller = sys._getframe().f_back
        if caller is not None and (id(caller), caller.f_lasti) == self.place:
            self.randomness.drawn -= 1

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


class Randomness:
    def __init__(self, seed: int) -> None:
        #: By module, how to read its global state, and that state while no cell has seeded it.
        self.readers: dict[Any, Callable[[], Any]] = {}
        self.unseeded: dict[Any, Any] = {}
        self.restart(seed)
        self._govern_instances()
        self._govern(random, random.getstate)
        on_import("numpy.random", self._govern_numpy)
        for name, is_idle in IDLE_SEEDS.items():
            on_import(name, partial(self._spare_idle_seeds, is_idle))

    def restart(self, seed: int) -> None:
        self.entropy = random.Random(f"grading {seed}")  # Unlike any seed that a test would pick.
        # Drawn now, so that it does not matter when NumPy is imported.
        self.first = {name: self.entropy.getrandbits(32) for name in ("random", "numpy.random")}
        for module in self.readers:
            module.seed()
        self.drawn = 0

    def drew(self) -> bool:
        """Whether unseeded numbers were drawn since the last call."""
        self._look()
        drawn, self.drawn = self.drawn, 0
        return drawn > 0

    @contextmanager
    def undrawn(self) -> Iterator[None]:
        """Take back what a library draws as it loads, since another kernel may have it already."""
        entropy, drawn, state = self.entropy.getstate(), self.drawn, random.getstate()
        numpy = sys.modules["numpy.random"] if len(self.readers) > 1 else None
        numpys = numpy and numpy.get_state(legacy=False)
        yield
        self.entropy.setstate(entropy)
        self.drawn = drawn
        random.setstate(state)
        if numpy:
            numpy.set_state(numpys)

    def _look(self) -> None:
        for module, before in list(self.unseeded.items()):
            self.unseeded[module] = self.readers[module]()
            self.drawn += self.unseeded[module] != before

    def _fresh(self, bits: int) -> int:
        caller = sys._getframe(1)
        if caller.f_globals.get("__name__") in NO_LUCK:
            return 0
        entropy = _Entropy(self.entropy.getrandbits(bits))
        entropy.randomness, entropy.place = self, (id(caller), caller.f_lasti)
        self.drawn += 1
        return entropy

    def _govern(self, module: Any, state: Callable[[], Any]) -> None:
        original = module.seed

        @wraps(original)
        def seed(*args: Any, **kwargs: Any) -> None:
            self._look()
            if [*args, *kwargs.values(), None][0] is None:
                original(self.first.pop(module.__name__, 0) or self.entropy.getrandbits(32))
                self.unseeded[module] = state()
            else:
                original(*args, **kwargs)
                self.unseeded.pop(module, None)

        self.readers[module], module.seed = state, seed
        seed()

    def _govern_instances(self) -> None:
        original = random.Random.seed

        def seed(instance: Any, a: Any = None, version: int = 2) -> None:
            maker = sys._getframe(1).f_back
            home = maker and maker.f_globals.get("__name__")
            if a is None and home not in ("tempfile", *NO_LUCK):
                a, self.drawn = self.entropy.getrandbits(128), self.drawn + 1
            original(instance, a, version)

        random.Random.seed = seed  # type: ignore[method-assign, assignment]

    def _govern_numpy(self, module: Any) -> None:
        def state() -> tuple[Any, ...]:
            now = module.get_state(legacy=False)
            inner = now["state"]
            return bytes(inner.get("key", b"")), inner.get("pos"), now.get("has_gauss")

        self._govern(module, state)
        supply_entropy(module, self._fresh)

    def _spare_idle_seeds(self, is_idle: Callable[[dict[str, Any]], bool], module: Any) -> None:
        original, numpy = module.check_random_state, sys.modules["numpy.random"]
        with self.undrawn():
            unused = numpy.RandomState(0)

        def check_random_state(seed: Any) -> Any:
            # Once seeded, the global numbers must come as they did for the student.
            if seed is None and numpy in self.unseeded:
                fit = sys._getframe(1).f_locals
                if is_idle({**getattr(fit.get("self"), "__dict__", {}), **fit}):
                    return unused
            return original(seed)

        module.check_random_state = check_random_state
