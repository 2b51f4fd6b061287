"""Logistic regression with an L1 or elastic-net penalty, from the strongest penalty down.

Each Newton step is a lasso, on the few coefficients that are in use or about to be. NaN marks an α
that did not converge, or at which other coefficients fit as well but predict otherwise.
"""

import numpy as np

from course_utils.sweeps import lasso
from course_utils.sweeps.likelihood import Likelihood
from course_utils.sweeps.newton import MOST_COEFFICIENTS, MOST_STEPS, TOLERANCE


@np.errstate(all="ignore")  # What overflows ends as NaN.
def path(loss: Likelihood, test: np.ndarray, alphas: np.ndarray, l1_ratio: float) -> np.ndarray:
    """Coefficients, alphas × outputs × columns."""
    coef = trend = np.zeros((k := len(loss.observed), len(loss.penalized)))
    coefs, last = np.full((len(alphas), *coef.shape), np.nan), np.inf
    chosen, hessian_at = coef != 0, np.full(1, np.inf)
    for alpha in np.unique(alphas[alphas > 0])[::-1]:  # With no penalty there may be no minimum.
        l1, l2 = np.multiply.outer([l1_ratio, 1 - l1_ratio], [alpha * loss.penalized] * k)
        l1[1:2, loss.penalized == 0] = np.inf  # Only the intercepts' differences count: fix one.
        before, gap, error, solved = coef, np.log(last / alpha), np.inf, None
        coef = coef + trend * min(gap, 1)
        coef *= coef * before > 0
        chances, gradient = loss.slopes((logits := coef @ loss.rows.T).copy())
        for _ in range(MOST_STEPS):
            need = np.where((coef != 0) | (l1 == 0), np.inf, np.abs(gradient) / l1)
            is_complete = chosen[need > 0.99].all()
            if (need <= 0.99).all() or (is_complete and error < TOLERANCE):
                break
            if (drift := np.abs(logits - hessian_at).max()) > 0.1 or not is_complete:
                most_needed = np.sort(need, axis=None)[-50 - 2 * np.isinf(need).sum() :]
                chosen, hessian_at, drift = need >= max(0.9, most_needed[0]), logits, 0
                if chosen.sum() > MOST_COEFFICIENTS:
                    return coefs
                curvature = loss.hessian(chances, loss.rows, chosen)
                outputs, columns = chosen.nonzero()
                held_out = (part := test[:, columns]).T @ part
                held_out *= (outputs[:, None] == outputs) - (k > 1) / k
            step, target, pull = np.zeros_like(coef), coef[chosen], l1[chosen]
            xx, xy = curvature + np.diag(l2[chosen]), curvature @ target - gradient[chosen]
            yy = len(loss.rows) + xx.diagonal() @ target**2  # For the size of rounding errors
            model = lasso.TallFold(xx, xy, yy, held_out, logits.size)
            if not (solved := lasso.solve(model, target, np.sign(target), pull, 0)):
                return coefs
            step[chosen] = target - (now := coef[chosen])
            toll = pull @ (abs(target) - abs(now)) + l2[chosen] @ (target**2 - now**2) / 2
            change = step @ loss.rows.T
            change -= change.mean(axis=0) if k > 1 else 0  # What all outputs share is no change.
            reach, limit = np.abs(change).max(), abs(np.vdot(gradient, step) + toll) / 10
            # The curvature holds only nearby, so a long step may end well uphill.
            for share in 0.5 ** np.arange(60):
                chances, gradient = loss.slopes(logits + share * change)
                if share * reach < 0.5 or np.vdot(gradient, step) + toll < limit:
                    break
            logits, coef = logits + share * change, coef + share * step
            error = reach * (drift + reach)
        else:
            return coefs
        trend, last = (coef - before) / gap, alpha
        if not solved or not len(lasso.ways_to_differ(model, target, *solved, pull, 0)):
            coefs[alphas == alpha] = coef
    return coefs
