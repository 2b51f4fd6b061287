# %% right: a loop over masks
def out_of_fold(model, X, y, labels):
    predictions = np.empty(len(y))
    for fold in np.unique(labels):
        held = labels == fold
        predictions[held] = model.fit(X[~held], y[~held]).predict(X[held])
    return predictions


# %% right: cross_val_predict
from sklearn.model_selection import PredefinedSplit, cross_val_predict


def out_of_fold(model, X, y, labels):
    return cross_val_predict(model, X, y, cv=PredefinedSplit(labels))


# %% wrong: fits on all rows
def out_of_fold(model, X, y, labels):
    return model.fit(X, y).predict(X)


# %% wrong: fits on the held-out fold
def out_of_fold(model, X, y, labels):
    predictions = np.empty(len(y))
    for fold in np.unique(labels):
        held = labels == fold
        predictions[held] = model.fit(X[held], y[held]).predict(X[held])
    return predictions


# %% wrong: joins the predictions in fold order (earns 1)
def out_of_fold(model, X, y, labels):
    parts = []
    for fold in np.unique(labels):
        held = labels == fold
        parts.append(model.fit(X[~held], y[~held]).predict(X[held]))
    return np.concatenate(parts)


# %% wrong: stores the predictions in an integer array (earns 1)
def out_of_fold(model, X, y, labels):
    predictions = np.zeros_like(y)
    for fold in np.unique(labels):
        held = labels == fold
        predictions[held] = model.fit(X[~held], y[~held]).predict(X[held])
    return predictions


# %% wrong: ignores the model that it is given
def out_of_fold(model, X, y, labels):
    predictions = np.empty(len(y))
    for fold in np.unique(labels):
        held = labels == fold
        predictions[held] = LinearRegression().fit(X[~held], y[~held]).predict(X[held])
    return predictions
