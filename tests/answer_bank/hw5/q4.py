# %% right: a pipeline
def selection_frequencies(X, y, alpha, resamples):
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(StandardScaler(), Lasso(alpha=alpha))
    fits = [model.fit(X[rows], y[rows])[-1].coef_ for rows in resamples]
    return pd.DataFrame(fits).ne(0).mean()


# %% right: least angle regression with a tolerance for zero
def selection_frequencies(X, y, alpha, resamples):
    from sklearn.linear_model import LassoLars

    counts = np.zeros(X.shape[1])
    for rows in resamples:
        Z = (X[rows] - X[rows].mean(axis=0)) / X[rows].std(axis=0)
        counts += np.abs(LassoLars(alpha=alpha).fit(Z, y[rows]).coef_) > 1e-8
    return counts / len(resamples)


# %% wrong: does not standardize (earns 2)
def selection_frequencies(X, y, alpha, resamples):
    return np.mean([Lasso(alpha).fit(X[r], y[r]).coef_ != 0 for r in resamples], axis=0)


# %% wrong: standardizes once (earns 2)
def selection_frequencies(X, y, alpha, resamples):
    Z = StandardScaler().fit_transform(X)
    return np.mean([Lasso(alpha).fit(Z[r], y[r]).coef_ != 0 for r in resamples], axis=0)


# %% wrong: counts only positive coefficients (earns 3)
def selection_frequencies(X, y, alpha, resamples):
    fits = [Lasso(alpha).fit(StandardScaler().fit_transform(X[r]), y[r]) for r in resamples]
    return np.mean([fit.coef_ > 0 for fit in fits], axis=0)


# %% wrong: a constant that passes the visible test
def selection_frequencies(X, y, alpha, resamples):
    return [1, 0]


# %% wrong: divides by rows, not samples (earns 3)
def selection_frequencies(X, y, alpha, resamples):
    count = np.zeros(X.shape[1])
    for rows in resamples:
        Z = StandardScaler().fit_transform(X[rows])
        count += Lasso(alpha=alpha).fit(Z, y[rows]).coef_ != 0
    return count / len(X)


# %% wrong: a coefficient below 0.001 counts as zero (earns 3)
def selection_frequencies(X, y, alpha, resamples):
    return np.mean(
        [
            abs(Lasso(alpha).fit(StandardScaler().fit_transform(X[r]), y[r]).coef_) > 1e-3
            for r in resamples
        ],
        0,
    )


# %% wrong: scales by the sample standard deviation (earns 3)
def selection_frequencies(X, y, alpha, resamples):
    return np.mean(
        [Lasso(alpha).fit(X[r] / X[r].std(0, ddof=1), y[r]).coef_ != 0 for r in resamples], 0
    )
