# %% right: read from the table
diagnosis = {"A": "overfits", "B": "leaks", "C": "underfits", "D": "sound", "E": "overfits"}
# %% right: worked out by a rule, in capitals
scores = {"E": (310, 900), "D": (470, 540), "C": (3900, 4050), "B": (20, 25), "A": (0, 6200)}


def diagnose(train, validation):
    if validation < 250:
        return "Leaks"
    if validation > 2 * train:
        return "Overfits"
    return "Underfits" if train > 1000 else "Sound"


diagnosis = {name: diagnose(*pair) for name, pair in scores.items()}
# %% wrong: trusts an error below the noise floor
diagnosis = {"A": "overfits", "B": "sound", "C": "underfits", "D": "sound", "E": "overfits"}
# %% wrong: takes a small gap for a good model
diagnosis = {"A": "overfits", "B": "leaks", "C": "sound", "D": "sound", "E": "overfits"}
# %% wrong: takes any gap for overfitting
diagnosis = {"A": "overfits", "B": "leaks", "C": "underfits", "D": "overfits", "E": "overfits"}
# %% wrong: misses overfitting when training error is not zero
diagnosis = {"A": "overfits", "B": "leaks", "C": "underfits", "D": "sound", "E": "sound"}
# %% wrong: takes high validation error for underfitting
diagnosis = {"A": "underfits", "B": "leaks", "C": "underfits", "D": "sound", "E": "overfits"}
