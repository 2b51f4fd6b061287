# %% right: sweep_alpha
def tune_lasso(X, y, alphas, n_test):
    sweep = sweep_alpha(
        Lasso(), X[:-n_test], y[:-n_test], alphas, KFold(5), scaler=StandardScaler(), scoring="rmse"
    )
    return sweep.best_alpha, np.mean(sweep.test_scores, axis=1).min()


# %% right: GridSearchCV on a pipeline
from sklearn.model_selection import GridSearchCV


def tune_lasso(X, y, alphas, n_test):
    pipeline = make_pipeline(StandardScaler(), Lasso())
    grid = GridSearchCV(pipeline, {"lasso__alpha": alphas}, scoring="neg_root_mean_squared_error")
    grid.fit(X[:-n_test], y[:-n_test])
    return grid.best_params_["lasso__alpha"], -grid.best_score_


# %% wrong: tunes on the test weeks too (earns 1)
def tune_lasso(X, y, alphas, n_test):
    sweep = sweep_alpha(Lasso(), X, y, alphas, KFold(5), scaler=StandardScaler(), scoring="rmse")
    return sweep.best_alpha, np.mean(sweep.test_scores, axis=1).min()


# %% wrong: scales before the split (earns 1)
def tune_lasso(X, y, alphas, n_test):
    Z = StandardScaler().fit_transform(X[:-n_test])
    sweep = sweep_alpha(Lasso(), Z, y[:-n_test], alphas, KFold(5), scoring="rmse")
    return sweep.best_alpha, np.mean(sweep.test_scores, axis=1).min()


# %% wrong: does not standardize (earns 1)
def tune_lasso(X, y, alphas, n_test):
    sweep = sweep_alpha(Lasso(), X[:-n_test], y[:-n_test], alphas, KFold(5), scoring="rmse")
    return sweep.best_alpha, np.mean(sweep.test_scores, axis=1).min()


# %% wrong: shuffles the weeks
def tune_lasso(X, y, alphas, n_test):
    sweep = sweep_alpha(
        Lasso(), X[:-n_test], y[:-n_test], alphas, 5, scaler=StandardScaler(), scoring="rmse"
    )
    return sweep.best_alpha, np.mean(sweep.test_scores, axis=1).min()


# %% wrong: argmax for argmin
def tune_lasso(X, y, alphas, n_test):
    sweep = sweep_alpha(
        Lasso(), X[:-n_test], y[:-n_test], alphas, KFold(5), scaler=StandardScaler(), scoring="rmse"
    )
    errors = np.mean(sweep.test_scores, axis=1)
    return alphas[errors.argmax()], errors.max()


# %% wrong: scores on training rows
def tune_lasso(X, y, alphas, n_test):
    sweep = sweep_alpha(
        Lasso(), X[:-n_test], y[:-n_test], alphas, KFold(5), scaler=StandardScaler(), scoring="rmse"
    )
    errors = np.mean(sweep.train_scores, axis=1)
    return alphas[errors.argmin()], errors.min()


# %% wrong: reports the best single fold (earns 1)
def tune_lasso(X, y, alphas, n_test):
    s = sweep_alpha(
        Lasso(),
        X[:-n_test],
        y[:-n_test],
        alphas,
        cv=KFold(5),
        scaler=StandardScaler(),
        scoring="rmse",
    )
    return s.best_alpha, s.test_scores.min()


# %% wrong: errs list not reset for each alpha (earns 3)
def tune_lasso(X, y, alphas, n_test):
    X, y = X[:-n_test], y[:-n_test]
    scores, errs = [], []
    for a in alphas:
        for tr, va in KFold(5).split(X):
            m = make_pipeline(StandardScaler(), Lasso(alpha=a)).fit(X[tr], y[tr])
            errs.append(np.sqrt(np.mean((y[va] - m.predict(X[va])) ** 2)))
        scores.append(np.mean(errs))
    i = np.argmin(scores)
    return alphas[i], scores[i]


# %% wrong: chooses alpha on the test weeks (earns 1)
def tune_lasso(X, y, alphas, n_test):
    scores = []
    for a in alphas:
        m = make_pipeline(StandardScaler(), Lasso(a)).fit(X[:-n_test], y[:-n_test])
        scores.append(np.sqrt(np.mean((y[-n_test:] - m.predict(X[-n_test:])) ** 2)))
    return alphas[np.argmin(scores)], min(scores)
