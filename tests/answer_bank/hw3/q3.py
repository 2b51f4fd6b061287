# %% right: differences
def naive_rmse(y, n_test):
    return np.sqrt(np.mean(np.diff(y)[-n_test:] ** 2))


# %% right: a shifted Series and scikit-learn's metric
from sklearn.metrics import root_mean_squared_error


def naive_rmse(y, n_test):
    weeks = pd.Series(y)
    return root_mean_squared_error(weeks.tail(n_test), weeks.shift().tail(n_test))


# %% wrong: loses the first test week (earns 1)
def naive_rmse(y, n_test):
    return np.sqrt(np.mean(np.diff(y[-n_test:]) ** 2))


# %% wrong: repeats the last training week for the whole test period
def naive_rmse(y, n_test):
    return np.sqrt(np.mean((y[-n_test:] - y[-n_test - 1]) ** 2))


# %% wrong: scores every week
def naive_rmse(y, n_test):
    return np.sqrt(np.mean(np.diff(y) ** 2))


# %% wrong: mean squared error without the root (earns 1)
def naive_rmse(y, n_test):
    return np.mean(np.diff(y)[-n_test:] ** 2)


# %% wrong: a constant that passes the visible test
def naive_rmse(y, n_test):
    return 5.0


# %% wrong: square outside the mean (earns 1)
def naive_rmse(y, n_test):
    actual = y[-n_test:]
    pred = y[-n_test - 1 : -1]
    return np.sqrt(np.mean(actual - pred) ** 2)
