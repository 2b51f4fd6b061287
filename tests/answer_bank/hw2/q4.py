# %% right: centre on weighted means and solve
def fit_ridge(X, y, alpha, w):
    x_mean, y_mean = np.average(X, axis=0, weights=w), np.average(y, weights=w)
    Xc, W = X - x_mean, np.diag(w)
    b = np.linalg.solve(Xc.T @ W @ Xc + alpha * np.eye(X.shape[1]), Xc.T @ W @ (y - y_mean))
    return y_mean - x_mean @ b, b


# %% right: least squares on extra rows
def fit_ridge(X, y, alpha, w):
    p, root = X.shape[1], np.sqrt(w)[:, None]
    design = np.block([[root, root * X], [np.zeros((p, 1)), alpha**0.5 * np.eye(p)]])
    solution = np.linalg.lstsq(design, np.r_[root[:, 0] * y, np.zeros(p)])[0]
    return solution[0], solution[1:]


# %% right: singular value decomposition, centring in place
def fit_ridge(X, y, alpha, w):
    means = w @ X / w.sum()
    X -= means
    U, s, Vt = np.linalg.svd(X * w[:, None] ** 0.5, full_matrices=False)
    b = Vt.T @ (s / (s**2 + alpha) * (U.T @ (y * w**0.5)))
    return float(w @ y / w.sum() - means @ b), list(b)


# %% wrong: copies the lecture, which has no weights (earns 1)
def fit_ridge(X, y, alpha, w):
    Xc = X - X.mean(axis=0)
    b = np.linalg.solve(Xc.T @ Xc + alpha * np.eye(X.shape[1]), Xc.T @ (y - y.mean()))
    return y.mean() - X.mean(axis=0) @ b, b


# %% wrong: centres on unweighted means (earns 1)
def fit_ridge(X, y, alpha, w):
    Xc = X - X.mean(axis=0)
    b = np.linalg.solve(Xc.T * w @ Xc + alpha * np.eye(X.shape[1]), Xc.T * w @ (y - y.mean()))
    return y.mean() - X.mean(axis=0) @ b, b


# %% wrong: penalizes the intercept
def fit_ridge(X, y, alpha, w):
    A = np.c_[np.ones(len(y)), X]
    solution = np.linalg.solve(A.T * w @ A + alpha * np.eye(A.shape[1]), A.T * w @ y)
    return solution[0], solution[1:]


# %% wrong: multiplies the rows by the weights, which squares them (earns 1)
def fit_ridge(X, y, alpha, w):
    A = np.c_[np.ones(len(y)), X] * w[:, None]
    solution = np.linalg.solve(A.T @ A + np.diag([0] + [alpha] * X.shape[1]), A.T @ (w * y))
    return solution[0], solution[1:]


# %% wrong: adds alpha to every entry of the matrix (earns 2)
def fit_ridge(X, y, alpha, w):
    Xc = X - np.average(X, axis=0, weights=w)
    b = np.linalg.solve(Xc.T * w @ Xc + alpha, Xc.T * w @ y)
    return np.average(y - X @ b, weights=w), b


# %% wrong: calls scikit-learn
from sklearn.linear_model import Ridge


def fit_ridge(X, y, alpha, w):
    model = Ridge(alpha=alpha).fit(X, y, sample_weight=w)
    return model.intercept_, model.coef_


# %% wrong: rescales the weights to a mean of 1 (earns 2)
def fit_ridge(X, y, alpha, w):
    w = w / w.mean()
    xm, ym = np.average(X, axis=0, weights=w), np.average(y, weights=w)
    Xc, yc = X - xm, y - ym
    b = np.linalg.solve(Xc.T @ np.diag(w) @ Xc + alpha * np.eye(X.shape[1]), Xc.T @ (w * yc))
    return ym - xm @ b, b


# %% wrong: a column of ones, and weights on one side only (earns 1)
def fit_ridge(X, y, alpha, w):
    A = np.c_[np.ones(len(y)), X]
    P = alpha * np.eye(A.shape[1])
    P[0, 0] = 0
    c = np.linalg.inv(A.T @ np.diag(w) @ A + P) @ A.T @ y
    return c[0], c[1:]


# %% wrong: right slopes, with the mean of y for the intercept (earns 2)
def fit_ridge(X, y, alpha, w):
    level, Xc = np.average(y, weights=w), X - np.average(X, axis=0, weights=w)
    gram = Xc.T * w @ Xc + alpha * np.eye(X.shape[1])
    return level, np.linalg.solve(gram, Xc.T * w @ (y - level))


# %% wrong: rescales the weights to a sum of 1 (earns 2)
def fit_ridge(X, y, alpha, w):
    w = w / w.sum()
    Z = X - w @ X
    b = np.linalg.solve(Z.T * w @ Z + alpha * np.eye(X.shape[1]), Z.T * w @ y)
    return w @ y - w @ X @ b, b
