# %% right: slices and rmse
def holdout_errors(model, X, y, n_train):
    model.fit(X[:n_train], y[:n_train])
    return rmse(X[:n_train], y[:n_train], model), rmse(X[n_train:], y[n_train:], model)


# %% right: one vector of squared errors, from a clone
from sklearn.base import clone


def holdout_errors(model, X, y, n_train):
    early = np.arange(len(y)) < n_train
    squared = (y - clone(model).fit(X[early], y[early]).predict(X)) ** 2
    return [squared[early].mean() ** 0.5, squared[~early].mean() ** 0.5]


# %% right: train_test_split, to four decimals
from sklearn.model_selection import train_test_split


def holdout_errors(model, X, y, n_train):
    X_early, X_late, y_early, y_late = train_test_split(X, y, train_size=n_train, shuffle=False)
    model.fit(X_early, y_early)
    return [round(rmse(X_early, y_early, model), 4), round(rmse(X_late, y_late, model), 4)]


# %% wrong: fits on all rows
def holdout_errors(model, X, y, n_train):
    model.fit(X, y)
    return rmse(X[:n_train], y[:n_train], model), rmse(X[n_train:], y[n_train:], model)


# %% wrong: refits on the test rows
def holdout_errors(model, X, y, n_train):
    parts = [(X[:n_train], y[:n_train]), (X[n_train:], y[n_train:])]
    return tuple(rmse(a, b, model.fit(a, b)) for a, b in parts)


# %% wrong: mean squared error without the root (earns 1)
def holdout_errors(model, X, y, n_train):
    squared = (y - model.fit(X[:n_train], y[:n_train]).predict(X)) ** 2
    return squared[:n_train].mean(), squared[n_train:].mean()


# %% wrong: returns the two errors in the other order (earns 1)
def holdout_errors(model, X, y, n_train):
    model.fit(X[:n_train], y[:n_train])
    return rmse(X[n_train:], y[n_train:], model), rmse(X[:n_train], y[:n_train], model)


# %% wrong: a constant that passes the visible test
def holdout_errors(model, X, y, n_train):
    return 0.0, 5.0
