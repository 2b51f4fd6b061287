"""Score a model at many penalties, and choose among them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from course_utils.errors import CourseError
from course_utils.inputs import Table, check_fold_count, check_values, shaped
from course_utils.sweeps import Split, grids
from course_utils.sweeps.filling import all_scores
from course_utils.sweeps.pipelines import parted
from course_utils.sweeps.scoring import LOWER_IS_BETTER, scoring_for

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_FOLDS_TIMES_ROWS = 100_000_000


@dataclass(frozen=True, eq=False, repr=False)
class AlphaSweep:
    """The scores from `sweep_alpha`.

    Attributes
    ----------
    alphas
        The penalties, in the order given. For a model tuned by `C`, these are values of `C`.
    train_scores, test_scores
        A row for each α and a column for each fold. "Test" means the validation fold.
    score_name
        Such as "R²" or "accuracy". Higher is better, except for "RMSE" and "log loss".
    symbol
        "α" or "C".
    """

    alphas: np.ndarray
    train_scores: np.ndarray
    test_scores: np.ndarray
    score_name: str = "R²"
    symbol: str = "α"

    @property
    def best_alpha(self) -> float:
        """The α with the best mean validation score; of equals, the strongest penalty."""
        return self._strongest_within(0)

    @property
    def one_se_alpha(self) -> float:
        """The strongest penalty whose mean score is within one standard error of the best."""
        return self._strongest_within(self._standard_error[self.alphas == self.best_alpha][0])

    @property
    def at_edge(self) -> bool:
        """Whether the best α is the smallest or the largest that was tried."""
        return self.best_alpha in (self.alphas.min(), self.alphas.max())

    def to_frame(self) -> pd.DataFrame:
        """A row for each α: `train_mean`, `test_mean`, and `test_se`, its standard error."""
        summary = {
            "train_mean": self.train_scores.mean(axis=1),
            "test_mean": self.test_scores.mean(axis=1),
            "test_se": self._standard_error,
        }
        return pd.DataFrame(summary, index=pd.Index(self.alphas, name="alpha"))

    def plot(self, ax: "Axes | None" = None, *, band: bool = True) -> "Axes":
        """Draw the mean training and validation scores against α."""
        from course_utils.plots import plot_sweep

        return plot_sweep(self, ax, band=band)

    def __repr__(self) -> str:
        count, folds = self.test_scores.shape
        low, high, symbol = self.alphas.min(), self.alphas.max(), self.symbol
        lines = [f"{count} values of {symbol} from {low:.4g} to {high:.4g}, {folds} folds"]
        for label, alpha in (("best", self.best_alpha), ("one-SE", self.one_se_alpha)):
            score = self.test_scores[self.alphas == alpha].mean()
            choice = f"{label:>6} {symbol} = {alpha:<9.4g}"
            lines.append(f"{choice} mean validation {self.score_name} {score:.4g}")
        if self.at_edge:
            side = "larger" if self.best_alpha == high else "smaller"
            advice = f"try {side} values" if self.best_alpha else "no penalty did better than none"
            lines.append(f"The best {symbol} is at the edge of the grid: {advice}.")
        return "\n".join(lines)

    @property
    def _standard_error(self) -> np.ndarray:
        folds = self.test_scores.shape[1]
        return self.test_scores.std(axis=1, ddof=min(1, folds - 1)) / np.sqrt(folds)

    def _strongest_within(self, margin: float) -> float:
        merit = self.test_scores.mean(axis=1) * (-1 if self.score_name in LOWER_IS_BETTER else 1)
        close = self.alphas[merit >= np.nanmax(merit) - margin]
        return float(close.min() if self.symbol == "C" else close.max())


def sweep_alpha(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    alphas: ArrayLike | None = None,
    cv: Any = 10,
    *,
    parameter: str | None = None,
    scaler: Any = None,
    scoring: str | Callable[..., float] = "r2",
    groups: ArrayLike | None = None,
    random_state: int | None = 146,
) -> AlphaSweep:
    """Cross-validate `model` at every α: a loop of `do_Kfold`, only much faster.

    A pipeline's earlier steps are fitted once a fold. `Ridge`, `Lasso`, `ElasticNet` and
    `LogisticRegression` are then solved for all α at once, to convergence.
    Anything else is refitted for each α.

    Parameters
    ----------
    model
        An estimator with an `alpha` or a `C`, or a pipeline with one such step.
    alphas
        The values to try. By default, a logarithmic grid that suits the data.
    cv
        A number of shuffled folds, or any scikit-learn splitter.
    parameter
        What the values are: "alpha", or "C", which is 1 / alpha. By default they are `C` if the
        model has one, so give `parameter="alpha"` to tune `LogisticRegression()` by α.
    scaler
        For example `StandardScaler()`. It is fitted on each fold's training rows only.
    scoring
        "r2" for the model's own score (accuracy, if it is a classifier), "rmse", "log_loss",
        "roc_auc", or any scikit-learn scorer or its name.
    groups
        A label for each row, for a splitter such as `GroupKFold`.

    Examples
    --------
    >>> from sklearn.datasets import load_diabetes
    >>> from sklearn.linear_model import Ridge
    >>> X, y = load_diabetes(return_X_y=True)
    >>> sweep = sweep_alpha(Ridge(), X, y, [1, 10, 100], cv=5)
    >>> sweep.best_alpha, sweep.at_edge
    (1.0, True)
    """
    X, y = shaped(X, y, model, scaler)
    score = scoring_for(scoring, model)
    steps = parted(model, scaler, parameter)
    symbol = steps.penalty.symbol
    splits = _splits(cv, X, y, groups, random_state)
    score.check_folds(y, splits)
    grid = None if alphas is None else grids.given(alphas, symbol)
    try:
        grid = grids.default(steps, X, y) if grid is None else grid
        train, test = all_scores(steps, X, y, grid, splits, score)
    except (ValueError, TypeError):
        # Checked only now, as its trial fit costs a pipeline as much as a whole fold.
        check_values(X, y, model, scaler)
        raise
    if np.isnan(test).any(axis=1).all():
        raise CourseError(
            f"The {score.name} is undefined (NaN) on some fold at every {symbol}: "
            "use fewer folds, stratified if y holds classes."
        )
    return AlphaSweep(grid, train, test, score.name, symbol)


def _splits(
    cv: Any, X: Table, y: np.ndarray, groups: ArrayLike | None, seed: int | None
) -> list[Split]:
    if isinstance(cv, type):
        raise CourseError(f"cv is a class: add parentheses, as in {cv.__name__}().")
    if groups is not None and np.size(groups) != len(y):
        raise CourseError(
            f"There are {np.size(groups)} groups for {len(y)} rows: give one for each row."
        )
    is_numbers = np.isscalar(cv) or (isinstance(cv, Sequence) and any(map(np.isscalar, cv)))
    if is_numbers or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        check_fold_count(cv, len(y))
        if groups is not None:
            raise CourseError(f"Plain folds ignore `groups`: pass cv=GroupKFold({cv!r}) as well.")
        cv = _shuffled_folds(int(cv), len(y), seed)
    positions, labels = np.arange(len(y)), None if groups is None else np.ravel(groups)
    pairs = cv.split(X, y, labels) if hasattr(cv, "split") else cv
    most = MAX_FOLDS_TIMES_ROWS // len(y)
    splits = [(positions[train], positions[test]) for train, test in islice(pairs, most + 1)]
    if len(splits) > most:
        raise CourseError(f"cv makes over {most} folds, too many for {len(y)} rows: use fewer.")
    if not splits or not all(len(train) and len(test) for train, test in splits):
        raise CourseError("cv gave no rows to train or to validate on: pass a fresh splitter.")
    return splits


def _shuffled_folds(k: int, n: int, seed: int | None) -> Iterator[Split]:
    """Those of a shuffled `KFold`, whose checks would be a sixth of a small sweep's time."""
    fold_of = np.empty(n, int)
    fold_of[check_random_state(seed).permutation(n)] = np.sort(np.arange(n) % k)
    for fold in range(k):
        yield (fold_of != fold).nonzero()[0], (fold_of == fold).nonzero()[0]
