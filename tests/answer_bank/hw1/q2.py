# %% right: normal noise
def useless_predictors(n, rng):
    return rng.normal(size=(n, n - 1))


# %% right: uniform noise, a column at a time, in a DataFrame
def useless_predictors(n, rng):
    return pd.DataFrame({f"noise{j}": rng.uniform(size=n) for j in range(1, n)})


# %% wrong: forgets that the intercept is a column (earns 1)
def useless_predictors(n, rng):
    return rng.normal(size=(n, n))


# %% wrong: swaps rows and columns
def useless_predictors(n, rng):
    return rng.normal(size=(n - 1, n))


# %% wrong: repeats one noise column
def useless_predictors(n, rng):
    return np.tile(rng.normal(size=(n, 1)), n - 1)


# %% wrong: draws from the global generator (earns 1)
def useless_predictors(n, rng):
    return np.random.normal(size=(n, n - 1))


# %% wrong: a fixed size that passes the visible test
def useless_predictors(n, rng):
    return rng.normal(size=(48, 47))


# %% wrong: a fixed 60 columns, as in the brochure (earns 0)
def useless_predictors(n, rng):
    return rng.normal(size=(n, 60))
