# %% right: by hand
def standardize(X_train, X_new):
    mean, sd = X_train.mean(axis=0), X_train.std(axis=0)
    sd[sd == 0] = 1
    return (X_train - mean) / sd, (X_new - mean) / sd


# %% right: in place, a column at a time
def standardize(X_train, X_new):
    for j in range(X_train.shape[1]):
        mean, sd = X_train[:, j].mean(), X_train[:, j].std() or 1.0
        for table in (X_train, X_new):
            table[:, j] = (table[:, j] - mean) / sd
    return X_train, X_new


# %% wrong: scales before the split
def standardize(X_train, X_new):
    both = np.vstack([X_train, X_new])
    mean, sd = both.mean(axis=0), np.where(both.std(axis=0) > 0, both.std(axis=0), 1)
    return (X_train - mean) / sd, (X_new - mean) / sd


# %% wrong: scales each table by its own statistics
def standardize(X_train, X_new):
    def scale(X):
        return (X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)

    return scale(X_train), scale(X_new)


# %% wrong: divides by n - 1 (earns 1)
def standardize(X_train, X_new):
    mean, sd = X_train.mean(axis=0), X_train.std(axis=0, ddof=1)
    sd[sd == 0] = 1
    return (X_train - mean) / sd, (X_new - mean) / sd


# %% wrong: divides a constant column by zero (earns 1)
def standardize(X_train, X_new):
    mean, sd = X_train.mean(axis=0), X_train.std(axis=0)
    return (X_train - mean) / sd, (X_new - mean) / sd


# %% wrong: one mean and sd for the whole table
def standardize(X_train, X_new):
    mean, sd = X_train.mean(), X_train.std()
    return (X_train - mean) / sd, (X_new - mean) / sd


# %% wrong: zeroes a constant column in the new rows too (earns 1)
def standardize(X_train, X_new):
    mean, sd = X_train.mean(axis=0), X_train.std(axis=0)
    return [np.where(sd > 0, (X - mean) / sd, 0) for X in (X_train, X_new)]


# %% wrong: one mean for the whole table
def standardize(X_train, X_new):
    m, s = X_train.mean(), X_train.std(axis=0)
    s[s < 1e-12] = 1
    return (X_train - m) / s, (X_new - m) / s


# %% wrong: a standard deviation below 1e-6 counts as none (earns 1)
def standardize(X_train, X_new):
    sd = X_train.std(0)
    sd[sd < 1e-6] = 1
    return (X_train - X_train.mean(0)) / sd, (X_new - X_train.mean(0)) / sd


# %% wrong: raises every standard deviation to at least 1 (earns 1)
def standardize(X_train, X_new):
    sd = np.maximum(X_train.std(0), 1)
    return (X_train - X_train.mean(0)) / sd, (X_new - X_train.mean(0)) / sd
