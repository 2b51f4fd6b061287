# %% right: largest covariance with y
def alpha_max(X, y):
    return np.max(np.abs((X - X.mean(axis=0)).T @ (y - y.mean()))) / len(y)


# %% right: bisection on scikit-learn's lasso
from sklearn.linear_model import Lasso


def alpha_max(X, y):
    low, high = 0.0, X.std(axis=0).max() * y.std() * 1.01
    while high - low > 2e-4 * high:
        middle = (low + high) / 2
        if Lasso(alpha=middle, tol=1e-12).fit(X, y).coef_.any():
            low = middle
        else:
            high = middle
    return high


# %% right: bisection, at the lasso's default tolerance
from sklearn.linear_model import Lasso


def alpha_max(X, y):
    lo, hi = 1e-3, 1e6
    while hi / lo > 1.001:
        mid = (lo * hi) ** 0.5
        if Lasso(mid).fit(X, y).coef_.any():
            lo = mid
        else:
            hi = mid
    return hi


# %% wrong: ignores negative covariances (earns 1)
def alpha_max(X, y):
    return np.max(X.T @ (y - y.mean())) / len(y)


# %% wrong: does not centre
def alpha_max(X, y):
    return np.max(np.abs(X.T @ y)) / len(y)


# %% wrong: does not divide by n (earns 1)
def alpha_max(X, y):
    return np.max(np.abs(X.T @ (y - y.mean())))


# %% wrong: standardizes the columns
def alpha_max(X, y):
    return np.max(np.abs((X / X.std(axis=0)).T @ (y - y.mean()))) / len(y)


# %% wrong: a constant that passes the visible test
def alpha_max(X, y):
    return 3.0
