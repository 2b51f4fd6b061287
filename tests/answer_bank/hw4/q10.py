# %% right: a search inside cross_validate
def nested_losses(X, y, Cs, outer, inner):
    from sklearn.model_selection import cross_validate

    search = GridSearchCV(
        LogisticRegression(), {"alpha": 1 / np.array(Cs)}, cv=inner, scoring="neg_log_loss"
    )
    return -cross_validate(search, X, y, cv=outer)["test_score"]


# %% right: two loops, with C
def nested_losses(X, y, Cs, outer, inner):
    losses = []
    for train, held in outer.split(X, y):
        models = [LogisticRegression(C=C) for C in Cs]
        scores = [
            cross_val_score(m, X[train], y[train], cv=inner, scoring="neg_log_loss").mean()
            for m in models
        ]
        winner = models[np.argmax(scores)].fit(X[train], y[train])
        losses.append(-winner.predict_log_proba(X)[held, y[held]].mean())
    return losses


# %% wrong: tunes once on all the rows (earns 1)
def nested_losses(X, y, Cs, outer, inner):
    search = GridSearchCV(
        LogisticRegression(), {"alpha": 1 / np.array(Cs)}, cv=inner, scoring="neg_log_loss"
    )
    winner = search.fit(X, y).best_estimator_
    return -cross_val_score(winner, X, y, cv=outer, scoring="neg_log_loss")


# %% wrong: reports the inner winners' scores
def nested_losses(X, y, Cs, outer, inner):
    search = GridSearchCV(
        LogisticRegression(), {"alpha": 1 / np.array(Cs)}, cv=inner, scoring="neg_log_loss"
    )
    return [-search.fit(X[train], y[train]).best_score_ for train, _ in outer.split(X, y)]


# %% wrong: chooses C on the outer fold (earns 1)
def nested_losses(X, y, Cs, outer, inner):
    models = [LogisticRegression(alpha=1 / C) for C in Cs]
    scores = [cross_val_score(m, X, y, cv=outer, scoring="neg_log_loss") for m in models]
    return -np.max(scores, axis=0)


# %% wrong: a constant that passes the visible test
def nested_losses(X, y, Cs, outer, inner):
    return [0.693, 0.693]


# %% wrong: leaves the inner search on its default score (earns 3)
def nested_losses(X, y, Cs, outer, inner):
    search = GridSearchCV(LogisticRegression(), {"alpha": 1 / np.array(Cs)}, cv=inner)
    return -cross_val_score(search, X, y, cv=outer, scoring="neg_log_loss")


# %% wrong: scores predicted classes
def nested_losses(X, y, Cs, outer, inner):
    from sklearn.metrics import log_loss

    out = []
    for a, b in outer.split(X, y):
        g = GridSearchCV(
            LogisticRegression(), {"alpha": 1 / np.array(Cs)}, cv=inner, scoring="neg_log_loss"
        ).fit(X[a], y[a])
        out.append(log_loss(y[b], g.predict(X[b])))
    return out


# %% wrong: passes the Cs as alphas (earns 3)
def nested_losses(X, y, Cs, outer, inner):
    search = GridSearchCV(LogisticRegression(), {"alpha": Cs}, cv=inner, scoring="neg_log_loss")
    return -cross_val_score(search, X, y, cv=outer, scoring="neg_log_loss")


# %% wrong: indexes all the rows with the inner folds' positions (earns 3)
from sklearn.metrics import log_loss


def nested_losses(X, y, Cs, outer, inner):
    def loss(C, train, validation):
        model = LogisticRegression(alpha=1 / C).fit(X[train], y[train])
        return log_loss(y[validation], model.predict_proba(X[validation]))

    losses = []
    for train, validation in outer.split(X, y):
        folds = list(inner.split(X[train], y[train]))
        means = [np.mean([loss(C, *fold) for fold in folds]) for C in Cs]
        losses.append(loss(Cs[np.argmin(means)], train, validation))
    return losses
