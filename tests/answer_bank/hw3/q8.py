# %% right: do_Kfold
def paired_gains(model, rival, X, y, seeds):
    def score(candidate, seed):
        return np.mean(do_Kfold(candidate, X, y, 5, random_state=seed)[1])

    return [score(model, seed) - score(rival, seed) for seed in seeds]


# %% right: cross_val_score, fold by fold
from sklearn.model_selection import cross_val_score


def paired_gains(model, rival, X, y, seeds):
    splits = [KFold(5, shuffle=True, random_state=seed) for seed in seeds]
    gains = [
        cross_val_score(model, X, y, cv=s) - cross_val_score(rival, X, y, cv=s) for s in splits
    ]
    return np.mean(gains, axis=1)


# %% wrong: compares training scores
def paired_gains(model, rival, X, y, seeds):
    def score(candidate, seed):
        return np.mean(do_Kfold(candidate, X, y, 5, random_state=seed)[0])

    return [score(model, seed) - score(rival, seed) for seed in seeds]


# %% wrong: never passes the seed on
def paired_gains(model, rival, X, y, seeds):
    def score(candidate):
        return np.mean(do_Kfold(candidate, X, y, 5)[1])

    return [score(model) - score(rival) for _ in seeds]


# %% wrong: scores the rival once, so the folds are not paired
def paired_gains(model, rival, X, y, seeds):
    to_beat = np.mean(do_Kfold(rival, X, y, 5)[1])
    return [np.mean(do_Kfold(model, X, y, 5, random_state=seed)[1]) - to_beat for seed in seeds]


# %% wrong: subtracts the other way round (earns 1)
def paired_gains(model, rival, X, y, seeds):
    def score(candidate, seed):
        return np.mean(do_Kfold(candidate, X, y, 5, random_state=seed)[1])

    return [score(rival, seed) - score(model, seed) for seed in seeds]
