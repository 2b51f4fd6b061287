# %% right: scikit-learn
def error_by_width(X, y, X_new, y_new, widths, alpha):
    from sklearn.linear_model import LinearRegression
    from course_utils import rmse

    model = Ridge(alpha, fit_intercept=False) if alpha else LinearRegression(fit_intercept=False)
    return [rmse(X_new[:, :p], y_new, model.fit(X[:, :p], y)) for p in widths]


# %% right: the singular value decomposition
def error_by_width(X, y, X_new, y_new, widths, alpha):
    errors = []
    for p in widths:
        U, s, Vt = np.linalg.svd(X[:, :p], full_matrices=False)
        b = Vt.T @ (s / (s**2 + alpha) * (U.T @ y))
        errors.append(np.linalg.norm(y_new - X_new[:, :p] @ b) / np.sqrt(len(y_new)))
    return np.array(errors)


# %% wrong: keeps the default intercept (earns 2)
def error_by_width(X, y, X_new, y_new, widths, alpha):
    from sklearn.linear_model import LinearRegression
    from course_utils import rmse

    model = Ridge(alpha) if alpha else LinearRegression()
    return [rmse(X_new[:, :p], y_new, model.fit(X[:, :p], y)) for p in widths]


# %% wrong: ignores alpha (earns 2)
def error_by_width(X, y, X_new, y_new, widths, alpha):
    fits = [X_new[:, :p] @ np.linalg.pinv(X[:, :p]) @ y for p in widths]
    return np.sqrt(np.mean((fits - y_new) ** 2, axis=1))


# %% wrong: scores on the training rows
def error_by_width(X, y, X_new, y_new, widths, alpha):
    from course_utils import rmse

    model = Ridge(alpha, fit_intercept=False, solver="svd")
    return [rmse(X[:, :p], y, model.fit(X[:, :p], y)) for p in widths]


# %% wrong: a constant that passes the visible test
def error_by_width(X, y, X_new, y_new, widths, alpha):
    return [3, 3]


# %% wrong: mean squared error without the root (earns 2)
def error_by_width(X, y, X_new, y_new, widths, alpha):
    fits = {p: Ridge(alpha, fit_intercept=False, solver="svd").fit(X[:, :p], y) for p in widths}
    return [np.mean((y_new - fit.predict(X_new[:, :p])) ** 2) for p, fit in fits.items()]


# %% wrong: sorts the widths (earns 2)
def error_by_width(X, y, X_new, y_new, widths, alpha):
    return [
        np.sqrt(
            np.mean(
                (
                    Ridge(alpha, fit_intercept=False, solver="svd")
                    .fit(X[:, :p], y)
                    .predict(X_new[:, :p])
                    - y_new
                )
                ** 2
            )
        )
        for p in sorted(widths)
    ]
