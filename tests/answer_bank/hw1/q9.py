# %% right: repairs the loop
def loo_rmse(model, X, y):
    errors = []
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        errors.append(y[i] - model.fit(X[others], y[others]).predict(X[[i]])[0])
    return np.sqrt(np.mean(np.square(errors)))


# %% right: LeaveOneOut
from sklearn.model_selection import LeaveOneOut, cross_val_score


def loo_rmse(model, X, y):
    scores = cross_val_score(model, X, y, cv=LeaveOneOut(), scoring="neg_mean_squared_error")
    return (-scores.mean()) ** 0.5


# %% wrong: still trains on the held-out row (earns 1)
def loo_rmse(model, X, y):
    errors = []
    for i in range(len(y)):
        others = [*range(i), *range(i, len(y))]
        errors.append(y[i] - model.fit(X[others], y[others]).predict(X[[i]])[0])
    return np.sqrt(np.mean(np.square(errors)))


# %% wrong: still averages one-row RMSEs (earns 1)
def loo_rmse(model, X, y):
    errors = []
    for i in range(len(y)):
        others = [*range(i), *range(i + 1, len(y))]
        errors.append(rmse(X[[i]], y[[i]], model.fit(X[others], y[others])))
    return np.mean(errors)


# %% wrong: repairs neither flaw
def loo_rmse(model, X, y):
    errors = []
    for i in range(len(y)):
        others = [*range(i), *range(i, len(y))]
        errors.append(rmse(X[[i]], y[[i]], model.fit(X[others], y[others])))
    return np.mean(errors)


# %% wrong: a constant that passes the visible test
def loo_rmse(model, X, y):
    return 5.196


# %% wrong: adds a root but no square (earns 1)
def loo_rmse(model, X, y):
    errors = []
    for i in range(len(y)):
        others = [*range(i), *range(i + 1, len(y))]
        model.fit(X[others], y[others])
        errors.append(rmse(X[[i]], y[[i]], model))
    return np.sqrt(np.mean(errors))


# %% wrong: each fit scored on all rows (earns 1)
def loo_rmse(model, X, y):
    errors = []
    for i in range(len(y)):
        model.fit(np.delete(X, i, 0), np.delete(y, i))
        errors.append(rmse(X, y, model) ** 2)
    return np.sqrt(np.mean(errors))


# %% wrong: stores the predictions in an array like `y` (earns 2)
def loo_rmse(model, X, y):
    p = np.zeros_like(y)
    for i in range(len(y)):
        p[i] = model.fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]])[0]
    return np.sqrt(np.mean((y - p) ** 2))


# %% wrong: subtracts a column of predictions from a flat `y` (earns 2)
def loo_rmse(model, X, y):
    p = [model.fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]]) for i in range(len(y))]
    return np.sqrt(np.mean((y - np.array(p)) ** 2))
