# %% right: centre and solve
def fit_ridge(X, y, alpha):
    Xc = X - X.mean(axis=0)
    b = np.linalg.solve(Xc.T @ Xc + alpha * np.eye(X.shape[1]), Xc.T @ (y - y.mean()))
    return y.mean() - X.mean(axis=0) @ b, b


# %% right: least squares on extra rows
def fit_ridge(X, y, alpha):
    n, p = X.shape
    design = np.block([[np.ones((n, 1)), X], [np.zeros((p, 1)), alpha**0.5 * np.eye(p)]])
    solution = np.linalg.lstsq(design, np.r_[y, np.zeros(p)])[0]
    return solution[0], solution[1:]


# %% right: singular value decomposition, centring in place
def fit_ridge(X, y, alpha):
    means = X.mean(axis=0)
    X -= means
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    b = Vt.T @ (s / (s**2 + alpha) * (U.T @ y))
    return float(y.mean() - means @ b), list(b)


# %% wrong: penalizes the intercept
def fit_ridge(X, y, alpha):
    A = np.c_[np.ones(len(y)), X]
    solution = np.linalg.solve(A.T @ A + alpha * np.eye(A.shape[1]), A.T @ y)
    return solution[0], solution[1:]


# %% wrong: does not centre the columns
def fit_ridge(X, y, alpha):
    b = np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y)
    return y.mean() - X.mean(axis=0) @ b, b


# %% wrong: adds alpha to every entry of the matrix
def fit_ridge(X, y, alpha):
    Xc = X - X.mean(axis=0)
    b = np.linalg.solve(Xc.T @ Xc + alpha, Xc.T @ (y - y.mean()))
    return y.mean() - X.mean(axis=0) @ b, b


# %% wrong: takes the mean of y as the intercept
def fit_ridge(X, y, alpha):
    Xc = X - X.mean(axis=0)
    return y.mean(), np.linalg.solve(Xc.T @ Xc + alpha * np.eye(X.shape[1]), Xc.T @ y)


# %% wrong: calls scikit-learn
from sklearn.linear_model import Ridge


def fit_ridge(X, y, alpha):
    model = Ridge(alpha=alpha).fit(X, y)
    return model.intercept_, model.coef_
