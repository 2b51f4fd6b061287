# %% right: splits a permutation
def make_folds(n, k, rng):
    return np.array_split(rng.permutation(n), k)


# %% right: deals shuffled rows like cards, into lists
def make_folds(n, k, rng):
    rows = list(range(n))
    rng.shuffle(rows)
    return [rows[start::k] for start in range(k)]


# %% right: shuffles fold labels
def make_folds(n, k, rng):
    labels = rng.permutation(np.arange(n) * k // n)
    return [np.flatnonzero(labels == fold) for fold in range(k)]


# %% wrong: drops the rows left over (earns 1)
def make_folds(n, k, rng):
    rows, size = rng.permutation(n), n // k
    return [rows[i * size : (i + 1) * size] for i in range(k)]


# %% wrong: samples each fold separately, so folds overlap
def make_folds(n, k, rng):
    return [rng.choice(n, n // k, replace=False) for _ in range(k)]


# %% wrong: draws a label for each row, so sizes are uneven
def make_folds(n, k, rng):
    labels = rng.integers(k, size=n)
    return [np.flatnonzero(labels == fold) for fold in range(k)]


# %% wrong: never shuffles (earns 1)
def make_folds(n, k, rng):
    return np.array_split(np.arange(n), k)


# %% wrong: shuffles with the global generator (earns 1)
def make_folds(n, k, rng):
    return np.array_split(np.random.permutation(n), k)


# %% wrong: shifts the rows by a random amount (earns 1)
def make_folds(n, k, rng):
    return np.array_split(np.roll(np.arange(n), rng.integers(n)), k)
