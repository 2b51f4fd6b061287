"""`LogisticRegression` as scikit-learn 1.10 has it, also on Colab and in the browser.

From 1.10 on this is scikit-learn's own class. Older versions know only `C`, which is 1 / `alpha`.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn import linear_model
from sklearn.linear_model import LogisticRegression

__all__ = ["LogisticRegression"]

if "alpha" not in LogisticRegression().get_params():

    @dataclass(kw_only=True, eq=False, repr=False)
    class LogisticRegression(linear_model.LogisticRegression):  # type: ignore[no-redef]
        """Minimizes n × log loss + `alpha` × penalty. A larger `alpha` is a stronger penalty.

        The penalty is half the sum of the squared coefficients, or with `l1_ratio=1` the sum of
        their sizes. You may give `C`, which is 1 / `alpha`, in place of `alpha`. The other
        parameters are those of `sklearn.linear_model.LogisticRegression`.
        """

        multi_class = "auto"  # `predict_proba` reads it before 1.8.

        alpha: float = 1.0
        C: float | str = "deprecated"
        l1_ratio: float = 0.0
        tol: float = 1e-4
        fit_intercept: bool = True
        class_weight: Any = None
        random_state: Any = None
        solver: str = "auto"
        max_iter: int = 100
        verbose: int = 0
        warm_start: bool = False

        def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
            """Fit the installed version's model to the same cost, and keep what it learns."""
            old = linear_model.LogisticRegression(**self._old_parameters(y))
            old.__dict__.update(_learned(self))  # for `warm_start`
            self.__dict__.update(_learned(old.fit(X, y, sample_weight)))
            return self

        def _old_parameters(self, y: ArrayLike) -> dict[str, Any]:
            old = self.get_params()
            alpha = old.pop("alpha")
            if not alpha >= 0:
                raise ValueError(f"`alpha` must be 0 or more, but is {alpha}.")
            if self.C == "deprecated":
                old["C"] = 1 / alpha if alpha else np.inf
            elif alpha != 1:
                raise ValueError("You must set either 'alpha' or the deprecated 'C', but not both.")
            ratio = old["l1_ratio"] = 0 if old["C"] == np.inf else self.l1_ratio
            if linear_model.LogisticRegression().penalty == "l2":  # before 1.8
                old["penalty"] = {0.0: "l2", 1.0: "l1"}.get(ratio, "elasticnet")
                old["l1_ratio"] = None if ratio in (0, 1) else ratio
            if self.solver != "auto":
                return old
            if ratio == 0:
                return old | {"solver": "lbfgs"}
            # The solvers that can do L1 visit the data in random order, and take smaller steps.
            old |= {"random_state": self.random_state or 0, "max_iter": 100 * self.max_iter}
            if ratio == 1 and len(np.unique(y)) == 2:
                # Far quicker than saga. The scaling leaves the intercept all but unpenalized.
                return old | {"solver": "liblinear", "intercept_scaling": 100, "tol": self.tol / 10}
            return old | {"solver": "saga"}


def _learned(model: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(model).items() if name.endswith("_")}
