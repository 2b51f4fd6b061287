"""The usual cause of the errors that students' code raises most often."""

import re

#: By a pattern in the error's message. The advice is fixed, so it gives no hidden input away.
ADVICE = {
    r"truth value of an? \w+ .*is ambiguous": (
        "`if`, `and`, `or` and `max` need one value, but were given a whole array."
    ),
    r"'NoneType'": (
        "A value is None: a function without `return` gives that, and so do `shuffle` and "
        "`list.sort`, which work in place."
    ),
    r"for \^:|bitwise_xor": "A power is written `**` in Python, not `^`.",
    r"missing \d+ required positional": "A call leaves out an argument that it needs.",
    r"unexpected keyword argument 'penalty'": (
        "scikit-learn no longer takes `penalty`: write `l1_ratio=1` for L1, or `alpha=0` for none."
    ),
    r"unexpected keyword argument": "A call names an argument that the function does not have.",
    r"None of \[.*are in the|not in index": (
        "`[]` and `.loc` look up labels, and these are not there. Positions need `.iloc`."
    ),
    r"Expected (a 2-dimensional container|2D array)": (
        "scikit-learn wants a table, even for one row or column: `X[[i]]`, not `X[i]`."
    ),
    r"inconsistent numbers of samples": "Two arrays that should have the same rows do not.",
    r"could not (be )?broadcast|mismatch in its core dimension|shapes .* not aligned": (
        "Two arrays' shapes do not fit: print them, and check each `axis` and transpose."
    ),
    r"is out of bounds|index out of range": "A position is past the end: counting starts at 0.",
    r"cannot be interpreted as an integer|indices must be integers|only integers, slices": (
        "A size or a position is not an integer. Note that `/` gives a float, and `//` does not."
    ),
    r"values to unpack": "The number of names before `=` or `in` is not the number of values.",
    r"is not fitted yet": "A model or a scaler is used before its `fit`.",
    r"Input \w* ?contains NaN": "A missing value reaches a model that cannot take one.",
    r"Input \w* ?contains infinity": "An infinite value reaches a model: look for a division by 0.",
    r"Found array with 0|zero-size array|empty sequence|iterable argument is empty": (
        "A selection is empty: check the condition or the slice that makes it."
    ),
    r"n_splits=\d+ (cannot be )?greater than": (
        "There are more folds than the rows allow: use the splitter or the number that is given."
    ),
    r"random_state has no effect": "A splitter takes a `random_state` only with `shuffle=True`.",
    r"Singular matrix": (
        "The matrix has no inverse: with more columns than rows, `X.T @ X` alone never has one."
    ),
    r"Integers to negative integer powers": "NumPy needs a float for a negative power: `10.0**k`.",
    r"'numpy.ndarray' object has no attribute '(iloc|loc|values|columns|index|to_numpy)'": (
        "A NumPy array is treated as a pandas table or a list: index it with `[]` alone."
    ),
    r"unsupported operand.*'(list|range)'|can't multiply sequence|'<=?' not supported.*'list'": (
        "Arithmetic on a whole list needs `np.array` first."
    ),
    r"only integer scalar arrays can be converted": (
        "A list takes one position at a time: an array of positions needs `np.array` first."
    ),
    r"arrays can be converted to Python scalars|setting an array element with a sequence": (
        "A whole array stands where one number is needed: is a sum or an index missing?"
    ),
    r"boolean index did not match|cannot assign \d+ input values|Length of values": (
        "The values and the places for them differ in number: check which rows each one covers."
    ),
    r"Unalignable boolean|identically-labeled": (
        "pandas pairs rows by their labels, and these differ. `.to_numpy()` pairs them by position."
    ),
    r"could not convert string to float|Cannot use \w+ strategy with non-numeric": (
        "Text reaches a step that needs numbers: encode that column, or leave it out."
    ),
    r"unknown categories": "The encoder meets a category that was not in its training rows.",
    r"features, but \w+ is expecting|feature names should match": (
        "A model is given other columns than those it was fitted on."
    ),
    r"Invalid parameter '": "A pipeline's parameters are named after their step: `step__name`.",
    r"The '\w+' parameter of \w+ must be": "A setting has a value that is not allowed.",
    r"object is not callable": (
        "Something that is not a function is called: look for a missing `*`, or `()` for `[]`."
    ),
    r"'(function|method|builtin_function_or_method)'": "A function is named without its `()`.",
    r"cannot access local variable": "A variable is read on a path where it was never set.",
}


def advice_for(message: str) -> str:
    """What usually causes an error with this message, or "" if it is not a common one."""
    start = " ".join(message[:1000].split())
    return next((advice for pattern, advice in ADVICE.items() if re.search(pattern, start)), "")
