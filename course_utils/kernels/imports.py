"""What a notebook imports, read from its text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

# Not ast: a cell with a magic or a slip in it still tells what it imports.
IMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+(\w[\w.]*)[ \t]+)?import[ \t]+(\([^()]*\)|[\w., \t*]+)", re.M
)
#: What the student library rests on, whether or not a notebook imports it by name.
NUMERICAL = frozenset({"numpy", "pandas", "scipy", "sklearn"})
#: Slow to load, and harmless to all: once any student has used one, later kernels start with it.
COMMON = frozenset(
    {"numpy", "pandas", "matplotlib.pyplot", "seaborn", "plotly.express", "scipy.stats"}
    | {f"sklearn.{part}" for part in ("datasets", "ensemble", "linear_model", "model_selection")}
)
TESTING = {"np.testing": "numpy.testing", "pd.testing": "pandas.testing"}
#: Code that loads a library with no import. Found out by running it, the loading is done twice.
SIGNS = {"pandas": r"as_frame|set_output", "matplotlib.pyplot": r"\.(plot|hist|boxplot)\b"}


def imports(cells: Iterable[Mapping[str, Any]]) -> dict[str, list[str]]:
    """Each imported module, with the names taken from it."""
    found: dict[str, list[str]] = {}
    for source in map(_code_in, cells):
        for module, listed in IMPORT.findall(source):
            parts = re.sub(r"#.*|[()*]", "", listed).split(",")
            names = [part.split()[0] for part in parts if part.strip()]
            if module:
                found.setdefault(module, []).extend(names)
            else:
                found.update({name: found.get(name, []) for name in names})
        for short, module in TESTING.items():
            if short in source or module in source:
                found.setdefault(module, [])
    return found


def likely_loaded(cells: Sequence[Mapping[str, Any]]) -> dict[str, list[str]]:
    """What the cells import, and what they show signs of loading."""
    code = "".join(map(_code_in, cells))
    found = imports(cells)
    return found | {m: found.get(m, []) for m, sign in SIGNS.items() if re.search(sign, code)}


def top_level(modules: Iterable[str]) -> frozenset[str]:
    return frozenset(module.partition(".")[0] for module in modules)


def _code_in(cell: Mapping[str, Any]) -> str:
    return "".join(cell.get("source", "")) if cell.get("cell_type") == "code" else ""
