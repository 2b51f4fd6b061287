"""`course_utils.checks`: type, then shape, then value, and never the answer."""

import contextlib
import sys

import numpy as np
import pandas as pd
import pytest

from course_utils import checks
from course_utils.checks import Mistake, NotAttempted, WrongAnswer
from course_utils.checks.python_errors import advice_for


def looked_up(name, **notebook):
    return eval(f"checks.answer({name!r})", {"checks": checks, **notebook})


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (np.array([[2.0]]), 2),
        ("(C).", "c"),
        (np.float32(0.5), 0.5),
        (np.array([2.0]), 2),
        (np.True_, True),
        (" b ", "B"),
        (pd.Series([1, 2], index=[7, 3]), [1.0, 2.0]),
        (np.array([[1], [2]]), [1, 2]),
        ([3, np.array([1, 2])], (3, [1, 2])),
        (["b", "a"], {"a", "b"}),
        (pd.Series({"b": 2, "a": 1}), {"a": 1, "b": 2}),
    ],
)
def test_any_natural_form_of_the_right_value_passes(actual, expected):
    assert checks.matches(actual, expected)
    checks.equal(actual, expected, "It")


@pytest.mark.parametrize(
    ("actual", "expected", "says"),
    [
        ("731", 731, "of type str"),
        (len, 731, "of type builtin"),
        (1, "731", "should be text"),
        ([1, 2, 3], [731, 731], "has shape (3,)"),
        (5, [731, 731], "has shape ()"),
        ([np.nan, 1], [731, 1], "NaN"),
        ([3, 8], [731, 1], "not the right value"),
        (1, (731, 1), "2 things"),
        ((1, 2), (1, 731), "in part 2"),
        ({"b": 1}, {"a": 731}, "the keys 'a'"),
        ([1, 1], {1, 731}, "the right items"),
    ],
)
def test_a_wrong_answer_is_told_why_but_not_the_answer(actual, expected, says):
    with pytest.raises(WrongAnswer) as failure:
        checks.equal(actual, expected, "It")
    assert says in str(failure.value) and "731" not in str(failure.value)


def test_a_known_mistake_is_named_but_never_beats_the_right_answer():
    mistakes = {"Take the root.": 9, "Also three.": 3, "Too long.": [3, 3]}
    checks.equal(3, 3, "It", mistakes=mistakes)
    for actual, message in [(9.0, "Take the root."), ([3, 3], "Too long.")]:
        with pytest.raises(Mistake, match=message):
            checks.equal(actual, 3, "It", mistakes=mistakes)
    with pytest.raises(Mistake, match="A leak."):
        checks.require(np.False_, "A leak.")


def test_form_checks_return_plain_values_or_refuse():
    assert checks.number(np.array([2]), "It") == 2.0
    assert checks.array(pd.DataFrame({"a": [1, 2]}), (2,), "It").tolist() == [1, 2]
    checks.option("b", "ABC", "It")
    with pytest.raises(WrongAnswer, match="one of"):
        checks.option("AB", "ABC", "It")
    with pytest.raises(WrongAnswer, match="infinity"):
        checks.number(np.inf, "It")


def test_blank_is_told_apart_from_wrong():
    def stub():
        raise NotImplementedError

    for notebook in ({}, {"it": None}, {"it": ...}):
        with pytest.raises(NotAttempted):
            looked_up("it", **notebook)
    with pytest.raises(NotAttempted):
        looked_up("it", it=stub)()
    with pytest.raises(WrongAnswer, match="returned None"):
        looked_up("it", it=lambda: None)()
    assert looked_up("it", it=0) == 0


def test_an_answer_cannot_spoil_the_inputs_or_write_to_stderr(capsys):
    def careless(X, table):
        X -= 1
        print("a warning", file=sys.stderr)
        return table.pop("y")

    X, table = np.ones(2), pd.DataFrame({"y": [1]})
    looked_up("it", it=careless)(X, table=table)
    assert X.tolist() == [1, 1] and list(table) == ["y"]
    assert capsys.readouterr() == ("a warning\n", "")


RIGHT = np.array([0.31, -1.73, 4.19, 0.77, 2.93, 1.11])


@pytest.mark.parametrize(
    ("actual", "expected", "says"),
    [
        (-RIGHT, RIGHT, "wrong sign"),
        (abs(RIGHT), RIGHT, "some of its signs"),
        (RIGHT[::-1], RIGHT, "reverse order"),
        (np.sort(RIGHT), RIGHT, "wrong order"),
        (np.roll(RIGHT, 1), RIGHT, "shifted by one"),
        (RIGHT * 3.7, RIGHT, "constant factor"),
        (RIGHT + 3.7, RIGHT, "constant amount"),
        (RIGHT + 1, RIGHT, "off by one"),
        (RIGHT.astype(int), RIGHT, "lost decimals"),
        (RIGHT[:-1], RIGHT, "one item too few"),
        (RIGHT[:-2], RIGHT, "stops short"),
        (RIGHT, RIGHT[2:], "more at one end"),
        (RIGHT.mean(), RIGHT, "a value for each"),
        (RIGHT, RIGHT.sum(), "combined into one"),
        (RIGHT.reshape(2, 3).T, RIGHT.reshape(2, 3), "rows and columns"),
        (7.31**2, 7.31, "the square of"),
        (7.31**0.5, 7.31, "the square root of"),
        (1 / 7.31, 7.31, "upside down"),
        (73.1, 0.731, "factor of 100"),
        (0.269, 0.731, "one minus"),
        (26.9, 73.1, "100 minus"),
        ((np.array([1, 2]),), {1, 2}, "tuple of one item"),
        (np.log2(7.31), np.log(7.31), "logarithm"),
        ((2, 731), (731, 2), "right things in the wrong order"),
        ((2, -731), (2, 731), "second thing"),
        (["a"], {"a", "b"}, "leaves out"),
    ],
)
def test_a_general_diagnosis_names_the_relation_and_no_value(actual, expected, says):
    with pytest.raises(Mistake, match=says) as failure:
        checks.equal(actual, expected, "It")
    assert str(failure.value) in checks.DIAGNOSES


def test_an_unrelated_answer_is_seldom_diagnosed():
    rng, named = np.random.default_rng(0), 0
    for size in [1, 2, 5] * 100:
        with pytest.raises(checks.CheckFailed) as failure:
            checks.equal(rng.uniform(0.1, 3, size), rng.uniform(0.1, 3, size), "It")
        named += failure.type is Mistake
    assert named <= 3


@pytest.mark.parametrize(("actual", "expected"), [(10, 5), (1, 0.01), (0.25, 0.75), (2, 0.5)])
def test_round_numbers_are_not_diagnosed_by_a_chance_relation(actual, expected):
    with pytest.raises(checks.WrongAnswer):
        checks.equal(actual, expected, "It")


def test_a_gap_that_spreads_through_its_column_is_named():
    centre = checks.answer_in({"it": lambda X: X - X.mean(axis=0)}, "it")

    @checks.test
    def check():
        X = np.array([[1, 2], [3, np.nan], [8, 4]])
        checks.equal(centre(X), [[-3, -1], [-1, 0], [4, 1]], "It")

    with pytest.raises(Mistake, match="has spread"):
        check()


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("1 if x > 0 else 0", "whole array"),
        ("1 if pd.Series(x) > 0 else 0", "whole array"),
        ("x.sort()[0]", "in place"),
        ("x ^ 2", "power"),
        ("0.5 ^ 2", "power"),
        ("(lambda a, b: a)(x)", "leaves out"),
        ("np.mean(x, axes=0)", "does not have"),
        ("pd.Series(x).loc[[7, 8]]", "iloc"),
        ("StandardScaler().fit(x)", "wants a table"),
        ("StandardScaler().transform([x])", "before its `fit`"),
        ("Ridge().fit([x], x)", "same rows"),
        ("Ridge().fit([[np.nan]], [1])", "missing value"),
        ("x + x[1:]", "shapes"),
        ("x @ x[1:]", "shapes"),
        ("x[6]", "past the end"),
        ("x[: 6 / 2]", "not an integer"),
        ("[a for a, b in [x]]", "number of names"),
        ("Ridge().fit([[np.inf]], [1])", "infinite value"),
        ("x[:0].max()", "is empty"),
        ("list(KFold(7).split(x))", "more folds"),
        ("KFold(random_state=0)", "shuffle=True"),
        ("np.linalg.inv(np.ones((2, 2)))", "no inverse"),
        ("10 ** np.arange(-2, 2)", "negative power"),
        ("x.iloc[0]", "pandas table"),
        ("[1.0, 2.0] ** 2", "whole list"),
        ("[1, 2, 3][np.arange(2)]", "one position at a time"),
        ("float(x)", "one number is needed"),
        ("x[x[1:] > 0]", "differ in number"),
        ("pd.Series(x) == pd.Series(x)[::-1]", "by their labels"),
        ("Ridge().fit([['a']], [1])", "needs numbers"),
        ("OneHotEncoder().fit([['a']]).transform([['b']])", "not in its training rows"),
        ("StandardScaler().fit([x]).transform([x[1:]])", "other columns"),
        ("Ridge().set_params(ridge_alpha=1)", "step__name"),
        ("Ridge(-1).fit([x], [1])", "not allowed"),
        ("x(0)", "not a function"),
        ("x - x.mean", "without its `()`"),
    ],
)
def test_a_common_error_gets_its_usual_cause(code, says):
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import KFold
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    names = {each.__name__: each for each in (Ridge, KFold, OneHotEncoder, StandardScaler)}
    names |= {"np": np, "pd": pd}
    with pytest.raises((TypeError, ValueError, LookupError, AttributeError)) as failure:
        eval(code, names | {"x": RIGHT.copy()})
    assert says in advice_for(str(failure.value))
    assert advice_for("division by zero") == ""


def penalized(x, w, alpha, k):
    return (w @ np.sin(x) + np.exp(alpha) * k) / (k + np.cos(x).sum())


@pytest.mark.parametrize(
    ("function", "says"),
    [
        (lambda x, w, alpha, k: penalized(x, w, alpha / 2, k), "third argument were doubled"),
        (lambda x, w, alpha, k: penalized(x, w, 1 / alpha, k), "third argument were upside"),
        (lambda x, w, alpha, k: penalized(x, w, 1 - alpha, k), "third argument were one minus"),
        (lambda x, w, alpha, k: penalized(x, w, 6 * alpha, k), "number of rows"),
        (lambda x, w, alpha, k: penalized(x, w**2, alpha, k), "second argument were squared"),
        (lambda x, w, alpha, k: penalized(x, w, alpha, k - 1), "fourth argument were larger"),
        (lambda x, w, alpha, k: penalized(np.sort(x), w, alpha, k), "first argument were sorted"),
        (lambda x, w, alpha, k: penalized(w, x, alpha, k), "changed places"),
        (lambda x, w, alpha, k: penalized(x[:-1], w[:-1], alpha, k), "without the first or"),
    ],
)
def test_a_misread_argument_is_named(function, says):
    with pytest.raises(Mistake, match=says) as failure:
        checks.agrees(function, penalized, RIGHT, np.sqrt(np.arange(2, 8)), 0.3, 4)
    assert str(failure.value) in checks.DIAGNOSES


def test_a_round_result_is_not_put_down_to_a_misread_argument():
    with pytest.raises(WrongAnswer):
        checks.agrees(lambda k: 7, lambda k: 2 * k + 1, 4)


def test_the_failure_that_says_most_comes_first():
    @checks.test
    def check():
        with checks.example():
            checks.equal(4, 5, "It", mistakes={"By chance.": 4})
        for name, actual in [("Unnamed", 1.234), ("General", -7.31), ("Named", 2)]:
            with checks.part(name, 1):
                checks.equal(actual, 7.31, "It", mistakes={"The cause.": 2})

    with pytest.raises(Mistake, match="The cause."):
        check()
    names = [row["name"] for row in checks.last_report()]
    assert names == ["Named", "The visible example", "General", "Unnamed"]


def scaled_test(function, **options):
    """A test of `it(x, by)`, which should return `x * by`."""
    it = checks.answer_in({"it": function}, "it", **options)

    def reference(x, by, combine=np.multiply):
        return combine(x, by)

    @checks.test
    def check():
        with checks.example():
            checks.equal(it(np.ones(2), 3), [3, 3], "It")
        with checks.part("Any size", 1, varies="the length"):
            checks.agrees(it, reference, RIGHT, 3)
        with checks.part("Any factor", 2, varies="the factor", reread="01_a#Part"):
            flaws = {checks.named("Added up.", reread="01_a#Sums"): {"combine": np.add}}
            checks.agrees(it, reference, RIGHT, 5, flaws=flaws, otherwise="Only some factors.")

    return check


@pytest.mark.parametrize(
    ("function", "score", "says"),
    [
        (lambda x, by: x * by, 3, ""),
        (lambda x, by: x * 3, 1, "never uses its second argument"),
        (lambda x, by: x * by if by == 3 else x + by, 1, "Added up."),
        (lambda x, by: x * by if by == 3 else np.sin(x * by), 1, "Only some factors."),
        (lambda x, by: x * {3: 3}[by], 1, "5"),
        (lambda x, by: x * by if len(x) > 2 else 1 / 0, 2, "division by zero"),
    ],
)
def test_a_failure_costs_only_its_part(function, score, says):
    assert scaled_test(function)() == score
    report = checks.last_report()
    assert sum(row["earned"] for row in report) == score
    assert says in " ".join(row["message"] for row in report)


@pytest.mark.parametrize(
    ("function", "says"),
    [
        (lambda x, by: np.array([3, 3]), "uses no argument"),
        (lambda x, by: x[[1, 2 % len(x)]] * by, "size is fixed"),
        (lambda x, by: x * by + np.random.default_rng().random(len(x)) * x, "different results"),
    ],
)
def test_a_test_that_earns_nothing_raises(function, says):
    with pytest.raises(Mistake, match=says):
        scaled_test(function)()


@pytest.mark.parametrize(
    ("function", "score"),
    [
        (lambda x, by: -x * by, 2),
        (lambda x, by: (x * by) ** 2 if by == 3 else np.sin(x * by), 0),
        (lambda x, by: -x * by if by == 5 else np.sin(x * by), 1),
    ],
    ids=["in every part", "beside a failure in the large part", "beside one in the small part"],
)
def test_a_slip_costs_one_point_and_excuses_no_other_failure(function, score):
    with contextlib.suppress(checks.CheckFailed):
        assert scaled_test(function)() == score
    report = checks.last_report()
    assert [sum(row[key] for row in report) for key in ("earned", "points")] == [score, 3]


@pytest.mark.parametrize(
    ("actual", "expected", "is_slip"),
    [
        (4.2, 7.31, True),
        ((-7.31, -1.57), (7.31, 1.57), True),
        ((-7.31, 9.99), (7.31, 1.57), False),
        (7, 7.31, False),
    ],
    ids=["the author's", "in each item", "in one item, with another wrong", "a round guess"],
)
def test_a_slip_must_account_for_the_whole_result(actual, expected, is_slip):
    with pytest.raises(Mistake) as caught:
        checks.equal(actual, expected, "It", mistakes={checks.slip("A slip."): 4.2})
    assert caught.value.is_slip == is_slip


@pytest.mark.parametrize(
    ("function", "score"),
    [
        (lambda x, by: (x / by, np.argmax(x / by - x)), 3),
        (lambda x, by: (x / by, 1), 2),
        (lambda x, by: (x ** (by + 1), 2), 3),
        (lambda x, by: ((x**by)[1:], 2), 3),
        (lambda x, by: ((x**by)[2:], 2), 1),
    ],
    ids=["its own choice", "another choice", "misread by one", "one item short", "two short"],
)
def test_a_slip_is_charged_once_with_the_choice_that_follows_from_it(function, score):
    def reference(x, by, scale=np.power):
        return scale(x, by), np.argmax(scale(x, by) - x)

    @checks.test
    def check():
        x, flaws = np.array([1.37, 2.91, 7.53, 4.19]), {checks.slip("Over."): {"scale": np.divide}}
        with checks.part("Scales", 3):
            checks.agrees(function, reference, x, 3, item=0, flaws=flaws)
        with checks.part("Chooses", 1):
            checks.agrees(function, reference, x, 3, item=1)

    assert check() == score


def test_the_report_says_what_a_part_varied_and_wanted():
    scaled_test(lambda x, by: x * by if by == 3 else x + by)()
    row = checks.last_report()[-1]
    assert (row["failure"], row["varies"], row["reread"]) == ("mistake", "the factor", "01_a#Sums")
    assert row["call"].startswith("it(array([ 0.31,") and "1.55" in row["expected"]


def test_a_forbidden_library_may_be_imported_but_not_called():
    from sklearn.preprocessing import scale as innocent

    def imports(x, by):
        import scipy.constants  # noqa: F401

        return x * by

    def calls(x, by):
        return x * by + 0 * innocent(x)

    assert scaled_test(imports, without=("sklearn", "scipy"))() == 3
    assert scaled_test(calls)() == 3
    with pytest.raises(Mistake, match="do without"):
        scaled_test(calls, without=("sklearn", "scipy"))()
