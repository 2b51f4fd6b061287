# %% right: recomputes the partial residual
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    n, p = X.shape
    b = np.zeros(p)
    for _ in range(n_sweeps):
        for j in range(p):
            partial = y - X @ b + X[:, j] * b[j]
            size = X[:, j] @ X[:, j]
            b[j] = shrink(X[:, j] @ partial / size, n * alpha / size)
    return b


# %% right: works on the covariance matrix
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    between, with_y = X.T @ X / len(y), X.T @ y / len(y)
    b = np.zeros_like(with_y)
    for j in list(range(len(b))) * n_sweeps:
        b[j] = shrink(b[j] * between[j, j] + with_y[j] - between[j] @ b, alpha) / between[j, j]
    return b.tolist()


# %% right: column vectors, passed to shrink as 1 by 1 matrices
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    n, p = X.shape
    b = np.zeros((p, 1))
    for _ in range(n_sweeps):
        for j in range(p):
            r = y.reshape(-1, 1) - np.delete(X, j, 1) @ np.delete(b, j, 0)
            x = X[:, [j]]
            b[j] = shrink(x.T @ r / (x.T @ x), n * alpha / (x.T @ x))
    return b


# %% wrong: copies the lecture, whose columns have variance 1 (earns 2)
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    b = np.zeros(X.shape[1])
    for _ in range(n_sweeps):
        for j in range(len(b)):
            b[j] = shrink(np.mean(X[:, j] * (y - X @ b + X[:, j] * b[j])), alpha)
    return b


# %% wrong: shrinks the least-squares slope by alpha itself (earns 2)
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    b = np.zeros(X.shape[1])
    for _ in range(n_sweeps):
        for j, column in enumerate(X.T):
            b[j] = shrink(column @ (y - X @ b + column * b[j]) / (column @ column), alpha)
    return b


# %% wrong: uses the full residual
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    n, p = X.shape
    b = np.zeros(p)
    for _ in range(n_sweeps):
        for j in range(p):
            b[j] = shrink(X[:, j] @ (y - X @ b) / n, alpha)
    return b


# %% wrong: updates all coefficients from the last sweep's values
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    n, p = X.shape
    b = np.zeros(p)
    for _ in range(n_sweeps):
        residual = y - X @ b
        for j in range(p):
            b[j] = shrink(X[:, j] @ (residual + X[:, j] * b[j]) / n, alpha)
    return b


# %% wrong: does not divide by n (earns 1)
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    b = np.zeros(X.shape[1])
    for _ in range(n_sweeps):
        for j in range(len(b)):
            b[j] = shrink(X[:, j] @ (y - X @ b + X[:, j] * b[j]), alpha)
    return b


# %% wrong: ignores the other columns
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    return np.array([shrink(column @ y / len(y), alpha) for column in X.T])


# %% wrong: divides by the standard deviation (earns 2)
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    b = np.zeros(X.shape[1])
    for _ in range(n_sweeps):
        for j in range(len(b)):
            r = y - X @ b + X[:, j] * b[j]
            b[j] = shrink(np.mean(X[:, j] * r), alpha) / np.std(X[:, j])
    return b


# %% wrong: calls scikit-learn
from sklearn.linear_model import Lasso


def fit_lasso(X, y, alpha, n_sweeps, shrink):
    return Lasso(alpha, fit_intercept=False, max_iter=n_sweeps, tol=0).fit(X, y).coef_


# %% wrong: compares `b` with itself, and so stops after one sweep (earns 3)
def fit_lasso(X, y, alpha, n_sweeps, shrink):
    b = np.zeros(X.shape[1])
    for _ in range(n_sweeps):
        old = b
        for j, x in enumerate(X.T):
            b[j] = shrink(np.mean(x * (y - X @ b + x * b[j])), alpha) / x.var()
        if np.allclose(old, b):
            break
    return b
