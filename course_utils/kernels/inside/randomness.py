"""Make unseeded random numbers repeatable, and tell which cells draw them."""

from __future__ import annotations

import random
import sys
from functools import partial, wraps
from importlib.util import find_spec
from typing import Any, Callable  # noqa: UP035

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
        _on_import("numpy.random", self._govern_numpy)
        for name, is_idle in IDLE_SEEDS.items():
            _on_import(name, partial(self._spare_idle_seeds, is_idle))

    def restart(self, seed: int) -> None:
        self.entropy = random.Random(f"grading {seed}")  # Unlike any seed that a test would pick.
        for module in self.readers:
            module.seed()
        self.drawn = 0

    def drew(self) -> bool:
        """Whether unseeded numbers were drawn since the last call."""
        self._look()
        drawn, self.drawn = self.drawn, 0
        return drawn > 0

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
                original(self.entropy.getrandbits(32))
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
        unused = numpy.RandomState(0)

        def check_random_state(seed: Any) -> Any:
            # Once seeded, the global numbers must come as they did for the student.
            if seed is None and numpy in self.unseeded:
                fit = sys._getframe(1).f_locals
                if is_idle({**getattr(fit.get("self"), "__dict__", {}), **fit}):
                    return unused
            return original(seed)

        module.check_random_state = check_random_state


def _on_import(name: str, then: Callable[[Any], None]) -> None:
    """Call `then` with the module, now or when a cell first imports it."""

    class Finder:
        def find_spec(self, wanted: str, *details: Any) -> Any:
            if wanted != name:
                return None
            sys.meta_path.remove(self)
            spec: Any = find_spec(name)
            if spec is not None:
                load = spec.loader.exec_module

                def load_and_tell(module: Any) -> None:
                    load(module)
                    then(module)

                spec.loader.exec_module = load_and_tell
            return spec

    if name in sys.modules:
        then(sys.modules[name])
    else:
        sys.meta_path.insert(0, Finder())
