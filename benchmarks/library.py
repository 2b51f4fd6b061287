"""Everything else that a student waits for, small and ten times larger."""

import io
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import course_utils as cu
from benchmarks.sweep import FOLDS, generated
from benchmarks.timing import print_table, run, seconds
from course_utils import checks, plots
from course_utils.datasets import published_files


def start_up() -> Iterator[list[object]]:
    for code in [
        "import course_utils",
        "from course_utils import *",
        "import sklearn.linear_model",
    ]:
        yield [f"`{code}`", seconds(partial(run, "python", "-c", code), 3)]
    yield ["`course --help`", seconds(partial(run, "course", "--help"), 3)]


def drawn(plot: Callable[..., Axes], *arguments: object) -> None:
    plot(*arguments).figure.savefig(io.BytesIO())
    plt.close()


def calls(times: int, scratch: Path) -> dict[str, Callable[[], object]]:
    X, y = generated(80 * times, 9)
    sweep = cu.sweep_alpha(Ridge(), X, y, np.logspace(-2, 4, 100 * times))
    pipeline = make_pipeline(StandardScaler(), Ridge())
    work: dict[str, Callable[[], object]] = {"load_covid_extract": cu.load_covid_extract}
    for name, path in published_files().items():
        header, rows = path.read_bytes().rstrip().split(b"\n", 1)
        (scratch / name).write_bytes(b"\n".join([header] + [rows] * times))
        load = cu.load_pockets if "pockets" in name else cu.load_covid
        work[load.__name__] = partial(load, scratch / name)
    return work | {
        "kfold": partial(cu.kfold, 10, X, y, pipeline),
        "do_Kfold": partial(cu.do_Kfold, Ridge(), X, y, 10, StandardScaler()),
        "cross_validate": partial(
            cross_validate, pipeline, X, y, cv=FOLDS, return_train_score=True
        ),
        "checks.equal": partial(checks.equal, X, X, "X"),
        "plot_folds": partial(drawn, plots.plot_folds, list(FOLDS.split(X))),
        "plot_fold_scores": partial(drawn, plots.plot_fold_scores, {"OLS": y[: 10 * times]}),
        "plot_sweep": partial(drawn, sweep.plot),
        "plot_path": partial(
            drawn, plots.plot_path, np.geomspace(0.1, 10, len(X)), X.cumsum(axis=0)
        ),
        "plot_coefficients": partial(
            drawn, plots.plot_coefficients, pd.DataFrame(X[: 9 * times, :3])
        ),
    }


def main() -> None:
    plt.switch_backend("agg")
    print_table("Start-up", ["Command", "Seconds"], start_up())
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (
            {name: 1e3 * seconds(call, 3) for name, call in calls(times, Path(scratch)).items()}
            for times in (1, 10)
        )
    rows = ([f"`{name}`", small[name], large[name]] for name in small)
    print_table("The student library", ["Call", "Lecture size, ms", "Ten times larger, ms"], rows)


if __name__ == "__main__":
    main()
