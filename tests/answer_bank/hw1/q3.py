# %% right: rank with a column of ones
def fits_anything(X):
    return np.linalg.matrix_rank(np.c_[np.ones(len(X)), X]) == len(X)


# %% right: rank after centring
def fits_anything(X):
    X -= X.mean(axis=0)
    return bool(np.linalg.matrix_rank(X) >= len(X) - 1)


# %% right: tries to fit every unit vector
def fits_anything(X):
    targets = np.eye(len(X))
    return np.allclose(LinearRegression().fit(X, targets).predict(X), targets, atol=1e-6)


# %% wrong: counts columns instead of taking the rank
def fits_anything(X):
    n, p = X.shape
    return p + 1 >= n


# %% wrong: leaves out the intercept
def fits_anything(X):
    return np.linalg.matrix_rank(X) == len(X)


# %% wrong: compares the rank with the number of columns
def fits_anything(X):
    return np.linalg.matrix_rank(X) == X.shape[1]


# %% wrong: assumes that the intercept always adds one to the rank (earns 1)
def fits_anything(X):
    return np.linalg.matrix_rank(X) + 1 >= len(X)


# %% wrong: takes a high R² on one random target for an exact fit (earns 1)
def fits_anything(X):
    y = np.random.default_rng(0).normal(size=len(X))
    return LinearRegression().fit(X, y).score(X, y) > 0.99


# %% right: the hat matrix is the identity
def fits_anything(X):
    A = np.c_[np.ones(len(X)), X]
    return np.allclose(A @ np.linalg.pinv(A), np.eye(len(X)), atol=1e-6)
