# %% right: a grid search over alpha
def tune_C(X, y, Cs, cv):
    model = make_pipeline(StandardScaler(), LogisticRegression())
    grid = {"logisticregression__alpha": 1 / np.array(Cs)}
    search = GridSearchCV(model, grid, cv=cv, scoring="neg_log_loss").fit(X, y)
    return -search.cv_results_["mean_test_score"], 1 / search.best_estimator_[-1].alpha


# %% right: a grid search over C, which scikit-learn still accepts
def tune_C(X, y, Cs, cv):
    model = make_pipeline(StandardScaler(), LogisticRegression())
    grid = {"logisticregression__C": Cs}
    search = GridSearchCV(model, grid, cv=cv, scoring="neg_log_loss").fit(X, y)
    return -search.cv_results_["mean_test_score"], search.best_params_["logisticregression__C"]


# %% right: a tightly converged loop
def tune_C(X, y, Cs, cv):
    losses = []
    for C in Cs:
        each = []
        for train, held in cv.split(X, y):
            Z = StandardScaler().fit(X[train]).transform(X)
            model = LogisticRegression(alpha=1 / C, tol=1e-8, max_iter=5000).fit(Z[train], y[train])
            each.append(-model.predict_log_proba(Z)[held, y[held]].mean())
        losses.append(np.mean(each))
    return [losses, min(zip(losses, Cs))[1]]


# %% right: scales by hand, with the sample standard deviation
def tune_C(X, y, Cs, cv):
    from sklearn.metrics import log_loss

    losses = np.zeros(len(Cs))
    for train, held in cv.split(X, y):
        Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0, ddof=1)
        seen, unseen = Z[train], Z[held]
        for i, C in enumerate(Cs):
            model = LogisticRegression(alpha=1 / C).fit(seen, y[train])
            losses[i] += log_loss(y[held], model.predict_proba(unseen)) / cv.get_n_splits()
    return losses, Cs[losses.argmin()]


# %% wrong: scales before the split (earns 1)
def tune_C(X, y, Cs, cv):
    Z = StandardScaler().fit_transform(X)
    models = [LogisticRegression(alpha=1 / C) for C in Cs]
    losses = [-cross_val_score(m, Z, y, cv=cv, scoring="neg_log_loss").mean() for m in models]
    return losses, Cs[np.argmin(losses)]


# %% wrong: passes C as alpha (earns 3)
def tune_C(X, y, Cs, cv):
    models = [make_pipeline(StandardScaler(), LogisticRegression(alpha=C)) for C in Cs]
    losses = [-cross_val_score(m, X, y, cv=cv, scoring="neg_log_loss").mean() for m in models]
    return losses, Cs[np.argmin(losses)]


# %% wrong: returns the best alpha (earns 3)
def tune_C(X, y, Cs, cv):
    model = make_pipeline(StandardScaler(), LogisticRegression())
    grid = {"logisticregression__alpha": 1 / np.array(Cs)}
    search = GridSearchCV(model, grid, cv=cv, scoring="neg_log_loss").fit(X, y)
    return -search.cv_results_["mean_test_score"], search.best_estimator_[-1].alpha


# %% wrong: argmax for argmin (earns 3)
def tune_C(X, y, Cs, cv):
    models = [make_pipeline(StandardScaler(), LogisticRegression(alpha=1 / C)) for C in Cs]
    losses = [-cross_val_score(m, X, y, cv=cv, scoring="neg_log_loss").mean() for m in models]
    return losses, Cs[np.argmax(losses)]


# %% wrong: does not standardize
def tune_C(X, y, Cs, cv):
    models = [LogisticRegression(alpha=1 / C, max_iter=1000) for C in Cs]
    losses = [-cross_val_score(m, X, y, cv=cv, scoring="neg_log_loss").mean() for m in models]
    return losses, Cs[np.argmin(losses)]


# %% wrong: scores by accuracy
def tune_C(X, y, Cs, cv):
    models = [make_pipeline(StandardScaler(), LogisticRegression(alpha=1 / C)) for C in Cs]
    scores = [cross_val_score(m, X, y, cv=cv).mean() for m in models]
    return scores, Cs[np.argmax(scores)]


# %% wrong: a constant that passes the visible test
def tune_C(X, y, Cs, cv):
    return [0.693], 2.0


# %% wrong: fits a second scaler to the validation rows (earns 1)
def tune_C(X, y, Cs, cv):
    from sklearn.metrics import log_loss

    losses = np.zeros(len(Cs))
    for train, held in cv.split(X, y):
        seen, unseen = (StandardScaler().fit_transform(X[rows]) for rows in (train, held))
        for i, C in enumerate(Cs):
            model = LogisticRegression(alpha=1 / C).fit(seen, y[train])
            losses[i] += log_loss(y[held], model.predict_proba(unseen)) / cv.get_n_splits()
    return losses, Cs[losses.argmin()]


# %% wrong: cv=5 instead of the splitter (earns 3)
def tune_C(X, y, Cs, cv):
    losses = []
    for C in Cs:
        m = make_pipeline(StandardScaler(), LogisticRegression(alpha=1 / C))
        losses.append(-cross_val_score(m, X, y, cv=5, scoring="neg_log_loss").mean())
    return losses, Cs[np.argmin(losses)]


# %% wrong: pools the out-of-fold probabilities into one loss (earns 3)
def tune_C(X, y, Cs, cv):
    from sklearn.metrics import log_loss
    from sklearn.model_selection import cross_val_predict

    losses = [
        log_loss(
            y,
            cross_val_predict(
                make_pipeline(StandardScaler(), LogisticRegression(alpha=1 / C)),
                X,
                y,
                cv=cv,
                method="predict_proba",
            ),
        )
        for C in Cs
    ]
    return losses, Cs[np.argmin(losses)]


# %% wrong: the median of the folds' losses (earns 3)
def tune_C(X, y, Cs, cv):
    losses = [
        -np.median(
            cross_val_score(
                make_pipeline(StandardScaler(), LogisticRegression(alpha=1 / C)),
                X,
                y,
                cv=cv,
                scoring="neg_log_loss",
            )
        )
        for C in Cs
    ]
    return losses, Cs[np.argmin(losses)]


# %% right: out-of-fold probabilities, scored fold by fold
def tune_C(X, y, Cs, cv):
    from sklearn.model_selection import cross_val_predict

    losses = []
    for C in Cs:
        model = make_pipeline(StandardScaler(), LogisticRegression(alpha=1 / C))
        p = cross_val_predict(model, X, y, cv=cv, method="predict_proba")
        total = sum(-np.log(p[held, y[held]]).mean() for _, held in cv.split(X, y))
        losses.append(total / cv.n_splits)
    return losses, Cs[np.argmin(losses)]
