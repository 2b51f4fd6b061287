"""Lab 6: penalized logistic regression on proteins in spinal fluid."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import checks
from course_utils.labs import figures, scores
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
LOSS = "neg_log_loss"
STANDARD = ["tau", "Ab_42"]
MOST_MEASUREMENTS = 20


@STEPS.add(
    "Set a test set aside",
    answers=["X_train", "X_test", "y_train", "y_test"],
    hint="`test_size` is a share between 0 and 1. Which variable says who is impaired?",
    solution="""
        # Stratifying by the target gives both parts the same share of impaired people.
        X_train, X_test, y_train, y_test = train_test_split(
            X, y, test_size=0.25, stratify=y, random_state=0
        )
        """,
    lesson="With so few impaired people, a plain random split could give the two parts quite "
    "different base rates. We will not touch the test rows until the last step.",
)
def split(mine: Variables, right: Variables) -> str:
    checks.require(
        len(mine.X_test) == len(right.X_test),
        f"The test set should hold a quarter of the rows, but has {len(mine.X_test)} of "
        f"{len(mine.X)}. Check `test_size`, and the order of the four names.",
    )
    checks.require(
        checks.matches(mine.X_test.index, right.X_test.index),
        "This split is not stratified by the target, or has another seed. Give `stratify` the "
        "variable that says who is impaired, and keep `random_state=0`.",
    )
    return f"Impaired: {mine.y_train.mean():.0%} in training, {mine.y_test.mean():.0%} in the test."


@STEPS.add(
    "Score the base rate",
    answers=["base_loss"],
    hint="You get five scores. Higher is better in scikit-learn, so each is minus a log loss.",
    solution="""
        scores = cross_val_score(
            DummyClassifier(), X_train, y_train, cv=folds, scoring="neg_log_loss"
        )
        base_loss = -scores.mean()  # the scorer negates the loss, so undo that
        """,
    lesson="This is below the 0.69 of always saying 50%, because the classes are unequal. A model "
    "with a higher loss than this is worse than measuring nothing.",
)
def base_rate(mine: Variables, right: Variables) -> str:
    call = scores.on_training_rows(DummyClassifier(), mine, LOSS)
    loss = scores.mean_error(mine.base_loss, "`base_loss`", call, scores.all_rows(mine.X, mine.y))
    return f"Knowing only the base rate costs {loss:.3f}."


@STEPS.add(
    "Use the two standard proteins",
    answers=["two_model", "two_loss"],
    hint="`make_pipeline` takes the steps in order. Select columns with `X_train[standard]`.",
    solution="""
        # The scaler is inside, so each split learns it from its own training rows.
        two_model = make_pipeline(StandardScaler(), LogisticRegression())
        two = X_train[["tau", "Ab_42"]]
        scores = cross_val_score(two_model, two, y_train, cv=folds, scoring="neg_log_loss")
        two_loss = -scores.mean()
        """,
    lesson="This is the baseline that matters: what a clinic can do already. The other proteins "
    "are useful only if they beat it.",
)
def two_proteins(mine: Variables, right: Variables) -> str:
    steps = mine.two_model.steps if isinstance(mine.two_model, Pipeline) else []
    checks.require(
        len(steps) == 2
        and isinstance(steps[0][1], StandardScaler)
        and isinstance(steps[1][1], LogisticRegression),
        "`two_model` should be a pipeline of `StandardScaler()` and then `LogisticRegression()`.",
    )
    settings = steps[1][1].get_params()  # Before scikit-learn 1.10, its own class has no `alpha`.
    checks.require(
        settings.get("alpha", 1) == 1
        and settings["C"] in (1, "deprecated")
        and not settings["l1_ratio"],
        "Keep the default penalty here: give `LogisticRegression` no `alpha`, `C` or `l1_ratio`.",
    )
    call = scores.on_training_rows(right.two_model, mine, LOSS) | {"X": mine.X_train[STANDARD]}
    slips = scores.all_rows(mine.X[STANDARD], mine.y)
    slips["That uses every column. Select the two in `standard`."] = {"X": mine.X_train}
    slips["That is step 2's loss. Cross-validate `two_model`."] = {"estimator": DummyClassifier()}
    scores.mean_error(mine.two_loss, "`two_loss`", call, slips, rtol=1e-3)
    return f"Two proteins bring the loss down to {right.two_loss:.3f}."


@STEPS.add(
    "Read a coefficient",
    answers=["tau_factor"],
    hint="A coefficient adds to the *logarithm* of the odds. The scaler has already made one unit "
    "equal to one standard deviation.",
    solution="""
        two_model.fit(X_train[["tau", "Ab_42"]], y_train)
        coefficients = two_model[-1].coef_[0]
        tau_factor = np.exp(coefficients[0])  # adding b to the log-odds multiplies the odds by e^b
        """,
    lesson="This factor is an *odds ratio*, at a fixed level of amyloid. It multiplies the odds, "
    "not the probability. It describes an association, and does not show a cause.",
)
def odds_ratio(mine: Variables, right: Variables) -> str:
    tau, amyloid = right.coefficients
    mistakes = {
        "That is the coefficient itself: the change in the *logarithm* of the odds.": tau,
        "That is the factor for `Ab_42`. Tau is the first column.": np.exp(amyloid),
        "Those are the factors of both proteins. Keep tau's.": np.exp(right.coefficients),
        "That is the rise in the odds. The factor is one more than that.": np.expm1(tau),
        "That is a probability. Its odds are the factor that we want.": 1 / (1 + np.exp(-tau)),
        "The logarithm is the natural one, so undo it with `np.exp`.": 10**tau,
    }
    checks.equal(mine.tau_factor, right.tau_factor, "`tau_factor`", mistakes=mistakes, rtol=0.01)
    return f"One standard deviation more tau multiplies the odds by {right.tau_factor:.1f}."


@STEPS.add(
    "Try it with no penalty",
    answers=["train_loss", "valid_loss"],
    hint="Keep `cv` and `scoring` as in step 2. Each entry of the result holds five scores, and "
    "each score is minus a loss.",
    solution="""
        result = cross_validate(
            unpenalized, X_train, y_train, cv=folds, scoring="neg_log_loss", return_train_score=True
        )
        train_loss = -result["train_score"].mean()
        valid_loss = -result["test_score"].mean()  # scikit-learn calls validation folds "test"
        """,
    lesson="The training loss is almost zero, and the validation loss is far worse than the base "
    "rate's. More information has given a much worse model.",
)
def no_penalty(mine: Variables, right: Variables) -> str:
    checks.require(
        not checks.matches(mine.valid_loss, right.train_loss, rtol=0.02),
        "`valid_loss` is the training loss. Validation is under `test_score`.",
    )
    penalized = clone(mine.unpenalized).set_params(logisticregression__alpha=1)
    slips = scores.all_rows(mine.X, mine.y) | {
        "That uses only the two proteins. Give it every column.": {"X": mine.X_train[STANDARD]},
        "That model has the default penalty. Use `unpenalized`.": {"estimator": penalized},
    }
    call = scores.on_training_rows(mine.unpenalized, mine, LOSS)
    scores.mean_error(mine.valid_loss, "`valid_loss`", call, slips, rtol=0.02)
    mistakes = {"`train_loss` is the validation loss. Use `train_score`.": right.valid_loss}
    checks.equal(mine.train_loss, right.train_loss, "`train_loss`", mistakes=mistakes, atol=0.005)
    accuracy = scores.cv_score(mine.unpenalized, mine.X_train, mine.y_train, mine, "accuracy")
    return (
        f"Log loss {right.train_loss:.3f} in training and {right.valid_loss:.2f} in validation, "
        f"where the accuracy is {accuracy:.0%}."
    )


STEPS.add_choice(
    "Explain the result",
    hint="What probabilities must a model give to reach a training loss of almost zero? What does "
    "one mistake cost at such a probability?",
    solution="""
        # A loss of zero needs probabilities of 0 and 1, and those make each mistake very costly.
        explanation = "C"
        """,
    lesson="With this many features, a boundary can separate the training rows, and nothing stops "
    "the coefficients from growing. Accuracy hides the harm. A penalty is the cure.",
    replies={
        "A": "One overfitted model cannot show that. A better method may still learn from them.",
        "B": "More iterations would make the coefficients larger, and the model even more sure.",
        "D": "Log loss works for any shares. The base rate's loss already allows for them.",
    },
)


@STEPS.add(
    "Search for alpha",
    answers=["search"],
    hint="`GridSearchCV` takes a model, a dict from the parameter's name to its values, `scoring` "
    "and `cv`. Nothing happens until you call `fit`.",
    solution="""
        grid = {"logisticregression__alpha": alphas}
        # Without `scoring`, the search would choose by accuracy.
        search = GridSearchCV(l1_model(), grid, scoring="neg_log_loss", cv=folds)
        search.fit(X_train, y_train)
        """,
    lesson="The same columns that ruined the unpenalized model now beat the two standard proteins. "
    "This score is the best of ten, so it is a little optimistic.",
)
def tune(mine: Variables, right: Variables) -> str:
    search = mine.search
    checks.require(isinstance(search, GridSearchCV), "`search` should be a `GridSearchCV`.")
    checks.require(hasattr(search, "cv_results_"), "Now fit `search` to the training rows.")
    checks.require(
        search.scoring not in (None, "accuracy"),
        'This search chooses by accuracy. Pass `scoring="neg_log_loss"`.',
    )
    checks.require(
        search.best_estimator_[0].n_samples_seen_ == len(mine.X_train),
        "Fit the search to the training rows only, so that the test rows do not help to choose.",
    )
    found, expected = (each.cv_results_["mean_test_score"] for each in (search, right.search))
    is_right = checks.matches(found, expected, rtol=1e-3)
    checks.require(
        is_right or "logisticregression__C" not in search.best_params_,
        "This grid sets `C`, which is one over `alpha`. Name `alpha` in it instead.",
    )
    checks.require(
        is_right,
        "The scores are not as expected. Search `l1_model()` over `alphas`, with `cv=folds`.",
    )
    best = right.search.best_estimator_[-1]
    return (
        f"The best `alpha` is {best.alpha:.2g}. Its loss is "
        f"{-search.best_score_:.3f}, and it uses {np.count_nonzero(best.coef_)} measurements."
    )


@STEPS.add(
    "Plot the search",
    answers=["loss_ax"],
    hint="Negate the scores before you plot them. `loss_ax.set` takes `xscale`, `xlabel` and "
    "`ylabel`.",
    solution="""
        fig, loss_ax = plt.subplots()
        losses = -search.cv_results_["mean_test_score"]
        loss_ax.plot(alphas, losses, "o-", label="L1, all columns")
        loss_ax.axhline(two_loss, color="grey", linestyle="--", label="two proteins")
        # alpha moves by factors, so it needs a logarithmic axis.
        loss_ax.set(xscale="log", xlabel="α (stronger penalty →)", ylabel="Validation log loss")
        loss_ax.legend()
        plt.show()
        """,
    lesson="On the far right every coefficient is zero, and the loss is about the base rate's. On "
    "the left the model is too sure. The other proteins help only in the range between.",
)
def plot_search(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.loss_ax, "`loss_ax`")
    missing = "Draw `alphas` across, and the ten losses up."
    spaced = 'Put `alphas` on the x axis, not `C` or their logarithms: `xscale="log"` spaces them.'
    checks.require(
        figures.shows(ax, mine.alphas, right.losses) or not figures.shows(ax, y=right.losses),
        spaced,
    )
    figures.require_shown(ax, (mine.alphas, right.losses), missing)
    checks.require(ax.get_xscale() == "log", 'Make the x axis logarithmic: `xscale="log"`.')
    checks.require(figures.has_level(ax, mine.two_loss), "Add a horizontal line at `two_loss`.")


def _columns_used(model: Any, X: pd.DataFrame) -> int:
    """How many columns change a prediction when their values move to other rows."""
    rows = X.iloc[:40]
    changed = pd.concat([rows.assign(**{name: np.roll(rows[name], 1)}) for name in rows])
    after = model.predict_proba(changed)[:, 1].reshape(X.shape[1], -1)
    return int((np.abs(after - model.predict_proba(rows)[:, 1]).max(axis=1) > 1e-12).sum())


@STEPS.add(
    "Design a cheaper diagnosis",
    answers=["small_model"],
    hint="A stronger L1 penalty keeps fewer columns. In your plot, how far to the right can you go "
    "and still be under the line? The check tells you how many columns a model uses.",
    solution="""
        # A larger alpha than the best: it gives up a little log loss for far fewer measurements.
        small_model = l1_model(alpha=10)
        scores = cross_val_score(small_model, X_train, y_train, cv=folds, scoring="neg_log_loss")
        print(f"{-scores.mean():.3f} against {two_loss:.3f}")
        """,
    lesson="The model with the lowest loss is not always the one to use. The selection happened "
    "inside the pipeline, so each split chose its columns without its validation rows.",
)
def small(mine: Variables, right: Variables) -> str:
    checks.require(
        hasattr(mine.small_model, "fit") and hasattr(mine.small_model, "predict_proba"),
        "`small_model` should be a model that gives probabilities, such as `l1_model(…)`.",
    )
    used = _columns_used(clone(mine.small_model).fit(mine.X_train, mine.y_train), mine.X_train)
    checks.require(
        used <= MOST_MEASUREMENTS,
        f"It uses {used} measurements, which is too many. A larger `alpha` (a smaller `C`) is a "
        "stronger penalty, and only L1 gives zeros.",
    )
    loss = scores.cv_score(mine.small_model, mine.X_train, mine.y_train, mine, LOSS)
    checks.require(
        loss < mine.two_loss,
        f"With {used} measurements its loss is {loss:.3f}, which does not beat the two proteins' "
        f"{mine.two_loss:.3f}. Too strong a penalty leaves a model unsure. `SelectKBest` with "
        "too weak a penalty leaves it too sure. Change `alpha`.",
    )
    return f"With {used} measurements, its loss is {loss:.3f} against {mine.two_loss:.3f}."


@STEPS.add(
    "Test it, once",
    answers=["test_loss"],
    hint="Fit on the training rows, then ask for the test rows' probabilities. `predict` gives "
    "only zeros and ones, which is not what log loss needs.",
    solution="""
        small_model.fit(X_train, y_train)
        probabilities = small_model.predict_proba(X_test)[:, 1]  # column 1 is "impaired"
        test_loss = log_loss(y_test, probabilities)
        """,
    lesson="A few more proteins, chosen with a penalty, can improve on the standard two; all of "
    "them with no penalty are worse than none. But the test has only 84 people, so a small "
    "difference here could be luck. Lecture 8 measures that.",
)
def final_test(mine: Variables, right: Variables) -> str:
    model, X, y = right.small_model, mine.X_test, mine.y_test
    on_test = log_loss(y, clone(model).fit(X, y).predict_proba(X))
    on_all = log_loss(y, clone(model).fit(mine.X, mine.y).predict_proba(X))
    training = log_loss(mine.y_train, model.predict_proba(mine.X_train))
    healthy = log_loss(y, 1 - right.probabilities)
    mistakes = {
        "That scores zeros and ones. Use `predict_proba`.": log_loss(y, model.predict(X)),
        "That is the probability of being healthy. Use column 1.": healthy,
        "The model was fitted to the test rows. Fit it to the training rows.": on_test,
        "The model was fitted to all the rows, so it has seen the test rows.": on_all,
        "That is the loss on the training rows. Score the test rows.": training,
        "`score` gives the accuracy. Use `log_loss`.": np.mean(model.predict(X) == y),
    }
    checks.equal(mine.test_loss, right.test_loss, "`test_loss`", mistakes=mistakes, rtol=0.01)
    two = clone(mine.two_model).fit(mine.X_train[STANDARD], mine.y_train)
    base = log_loss(y, np.full(len(y), mine.y_train.mean()))
    return (
        f"Test log loss: yours {right.test_loss:.2f}, two proteins "
        f"{log_loss(y, two.predict_proba(X[STANDARD])):.2f}, base rate {base:.2f}."
    )
