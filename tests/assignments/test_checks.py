"""`course_utils.checks`: type, then shape, then value, and never the answer."""

import sys

import numpy as np
import pandas as pd
import pytest

from course_utils import checks
from course_utils.checks import Mistake, NotAttempted, WrongAnswer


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
        (731, [731, 731], "has shape ()"),
        ([np.nan, 1], [731, 1], "NaN"),
        ([1, 1], [731, 1], "not the right value"),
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
