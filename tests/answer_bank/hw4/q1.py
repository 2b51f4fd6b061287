# %% right: the textbook formula
def mean_log_loss(y, p):
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


# %% right: scikit-learn's metric
def mean_log_loss(y, p):
    from sklearn.metrics import log_loss

    return log_loss(y, p)


# %% wrong: returns the log likelihood (earns 1)
def mean_log_loss(y, p):
    return np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


# %% wrong: sums over the patients (earns 1)
def mean_log_loss(y, p):
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


# %% wrong: counts only the ill patients
def mean_log_loss(y, p):
    return -np.mean(y * np.log(p))


# %% wrong: ignores the outcomes
def mean_log_loss(y, p):
    return -np.mean(np.log(p))


# %% wrong: a constant that passes the visible test
def mean_log_loss(y, p):
    return np.log(2)


# %% wrong: thresholds the probabilities first (earns 0)
def mean_log_loss(y, p):
    from sklearn.metrics import log_loss

    return log_loss(y, (p > 0.5).astype(int))
