# %% right: fills an array, refitting one model
def simulate_predictions(model, draw, X_new, repeats):
    predictions = np.empty((repeats, len(X_new)))
    for row in predictions:
        X, y = draw()
        row[:] = model.fit(X, y).predict(X_new)
    return predictions


# %% right: fits clones first, and returns a DataFrame
def simulate_predictions(model, draw, X_new, repeats):
    fits = [clone(model).fit(*draw()) for _ in range(repeats)]
    return pd.DataFrame([fit.predict(X_new) for fit in fits])


# %% wrong: draws one training set
def simulate_predictions(model, draw, X_new, repeats):
    X, y = draw()
    return np.array([model.fit(X, y).predict(X_new) for _ in range(repeats)])


# %% wrong: draws X and y separately
def simulate_predictions(model, draw, X_new, repeats):
    return np.array([model.fit(draw()[0], draw()[1]).predict(X_new) for _ in range(repeats)])


# %% wrong: a column for each training set (earns 2)
def simulate_predictions(model, draw, X_new, repeats):
    return np.column_stack([model.fit(*draw()).predict(X_new) for _ in range(repeats)])


# %% wrong: a constant that passes the visible test
def simulate_predictions(model, draw, X_new, repeats):
    return np.array([[2, 3, 4], [4, 6, 8]])


# %% wrong: keeps a list of one and the same model
def simulate_predictions(model, draw, X_new, repeats):
    fits = [model.fit(*draw()) for _ in range(repeats)]
    return np.array([fit.predict(X_new) for fit in fits])


# %% wrong: spends a draw on looking at the data
def simulate_predictions(model, draw, X_new, repeats):
    print(draw()[0].shape)
    return np.array([model.fit(*draw()).predict(X_new) for _ in range(repeats)])


# %% wrong: range(1, repeats) (earns 2)
def simulate_predictions(model, draw, X_new, repeats):
    return np.array([model.fit(*draw()).predict(X_new) for _ in range(1, repeats)])


# %% wrong: bootstraps one draw (earns 0)
def simulate_predictions(model, draw, X_new, repeats):
    X, y = draw()
    rng = np.random.default_rng(0)
    return np.array(
        [model.fit(X[r], y[r]).predict(X_new) for r in rng.integers(len(y), size=(repeats, len(y)))]
    )
