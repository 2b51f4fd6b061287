# %% right: GridSearchCV
def run_search(model, grid, X, y, cv):
    search = GridSearchCV(model, grid, scoring="neg_log_loss", cv=cv).fit(X, y)
    best = search.best_params_
    edges = [key for key in grid if best[key] in (np.min(grid[key]), np.max(grid[key]))]
    return best, -search.best_score_, edges


# %% right: a loop over the combinations
from sklearn.model_selection import ParameterGrid, cross_val_score


def run_search(model, grid, X, y, cv):
    def loss(setting):
        model.set_params(**setting)
        return -cross_val_score(model, X, y, cv=cv, scoring="neg_log_loss").mean()

    best = min(ParameterGrid(grid), key=loss)
    return best, loss(best), {key for key in grid if best[key] not in sorted(grid[key])[1:-1]}


# %% wrong: takes the ends of an unsorted list (earns 3)
def run_search(model, grid, X, y, cv):
    search = GridSearchCV(model, grid, scoring="neg_log_loss", cv=cv).fit(X, y)
    best = search.best_params_
    edges = [key for key in grid if best[key] in (grid[key][0], grid[key][-1])]
    return best, -search.best_score_, edges


# %% wrong: keeps the score's sign (earns 3)
def run_search(model, grid, X, y, cv):
    search = GridSearchCV(model, grid, scoring="neg_log_loss", cv=cv).fit(X, y)
    best = search.best_params_
    edges = [key for key in grid if best[key] in (np.min(grid[key]), np.max(grid[key]))]
    return best, search.best_score_, edges


# %% wrong: only the upper edge (earns 3)
def run_search(model, grid, X, y, cv):
    search = GridSearchCV(model, grid, scoring="neg_log_loss", cv=cv).fit(X, y)
    best = search.best_params_
    edges = [key for key in grid if best[key] == max(grid[key])]
    return best, -search.best_score_, edges


# %% wrong: training loss (earns 1)
def run_search(model, grid, X, y, cv):
    search = GridSearchCV(model, grid, scoring="neg_log_loss", cv=cv).fit(X, y)
    best = search.best_params_
    edges = [key for key in grid if best[key] in (np.min(grid[key]), np.max(grid[key]))]
    return best, -search.score(X, y), edges


# %% wrong: searches by accuracy (earns 1)
def run_search(model, grid, X, y, cv):
    search = GridSearchCV(model, grid, cv=cv).fit(X, y)
    best = search.best_params_
    edges = [key for key in grid if best[key] in (np.min(grid[key]), np.max(grid[key]))]
    return best, search.best_score_, edges


# %% wrong: leaves the search on accuracy (earns 1)
def run_search(model, grid, X, y, cv):
    g = GridSearchCV(model, grid, cv=cv, scoring=None).fit(X, y)
    return (
        g.best_params_,
        -g.best_score_,
        [k for k, v in g.best_params_.items() if v in (min(grid[k]), max(grid[k]))],
    )


# %% wrong: the median of the folds' losses (earns 3)
def run_search(model, grid, X, y, cv):
    from sklearn.base import clone
    from sklearn.model_selection import ParameterGrid, cross_val_score

    def loss(setting):
        candidate = clone(model).set_params(**setting)
        return -np.median(cross_val_score(candidate, X, y, cv=cv, scoring="neg_log_loss"))

    best = min(ParameterGrid(grid), key=loss)
    return best, loss(best), [k for k, v in grid.items() if best[k] in (min(v), max(v))]


# %% right: the mean loss over all validation rows, which the question allows
def run_search(model, grid, X, y, cv):
    from sklearn.base import clone
    from sklearn.metrics import log_loss
    from sklearn.model_selection import ParameterGrid, cross_val_predict

    def loss(setting):
        candidate = clone(model).set_params(**setting)
        return log_loss(y, cross_val_predict(candidate, X, y, cv=cv, method="predict_proba"))

    best = min(ParameterGrid(grid), key=loss)
    return best, loss(best), [k for k, v in grid.items() if best[k] in (min(v), max(v))]
