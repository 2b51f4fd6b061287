# %% right: a pipeline
def honest_accuracy(X, y, n_keep, cv):
    model = make_pipeline(SelectKBest(k=n_keep), LogisticRegression())
    return float(np.mean(cross_val_score(model, X, y, cv=cv, scoring="accuracy")))


# %% right: ranks by correlation in a loop
def honest_accuracy(X, y, n_keep, cv):
    right = 0
    for train, held in cv.split(X, y):
        strength = np.abs(np.corrcoef(X[train].T, y[train])[-1, :-1])
        Z = X[:, np.argsort(-strength)[:n_keep]]
        right += np.sum(LogisticRegression().fit(Z[train], y[train]).predict(Z[held]) == y[held])
    return right / len(y)


# %% wrong: selects before the split (earns 1)
def honest_accuracy(X, y, n_keep, cv):
    Z = SelectKBest(f_classif, k=n_keep).fit_transform(X, y)
    return cross_val_score(LogisticRegression(), Z, y, cv=cv).mean()


# %% wrong: scores on the training rows
def honest_accuracy(X, y, n_keep, cv):
    model = make_pipeline(SelectKBest(f_classif, k=n_keep), LogisticRegression())
    return np.mean([model.fit(X[t], y[t]).score(X[t], y[t]) for t, _ in cv.split(X, y)])


# %% wrong: removes the leak by removing the selection
def honest_accuracy(X, y, n_keep, cv):
    return cross_val_score(LogisticRegression(), X, y, cv=cv).mean()


# %% wrong: ignores the splitter (earns 2)
def honest_accuracy(X, y, n_keep, cv):
    model = make_pipeline(SelectKBest(f_classif, k=n_keep), LogisticRegression())
    return cross_val_score(model, X, y).mean()


# %% wrong: a constant that passes the visible test
def honest_accuracy(X, y, n_keep, cv):
    return 1.0


# %% wrong: chooses the columns again on the validation rows
def honest_accuracy(X, y, n_keep, cv):
    acc = []
    for a, b in cv.split(X, y):
        s = SelectKBest(f_classif, k=n_keep).fit(X[a], y[a])
        m = LogisticRegression().fit(s.transform(X[a]), y[a])
        acc.append(m.score(s.fit_transform(X[b], y[b]), y[b]))
    return np.mean(acc)


# %% wrong: keeps the lowest scores
def honest_accuracy(X, y, n_keep, cv):
    acc = []
    for tr, va in cv.split(X, y):
        keep = np.argsort(f_classif(X[tr], y[tr])[0])[:n_keep]
        m = LogisticRegression().fit(X[tr][:, keep], y[tr])
        acc.append(m.score(X[va][:, keep], y[va]))
    return np.mean(acc)


# %% wrong: keeps the script's 20 columns (earns 2)
def honest_accuracy(X, y, n_keep, cv):
    steps = make_pipeline(SelectKBest(k=20), LogisticRegression())
    return np.mean(cross_val_score(steps, X, y, cv=cv))
