# %% right: walks up from the smallest C
def one_se_C(Cs, losses):
    best = min(losses, key=np.mean)
    limit = best.mean() + np.sqrt(best.var(ddof=1) / len(best))
    return next(Cs[i] for i in np.argsort(Cs) if losses[i].mean() <= limit)


# %% right: pandas
def one_se_C(Cs, losses):
    import pandas as pd

    table = pd.DataFrame(losses.T, columns=Cs)
    means = table.mean()
    return means[means <= means.min() + table.sem()[means.idxmin()]].index.min()


# %% wrong: takes the largest C, as for alpha
def one_se_C(Cs, losses):
    means = losses.mean(axis=1)
    error = losses[means.argmin()].std(ddof=1) / np.sqrt(losses.shape[1])
    return Cs[means <= means.min() + error].max()


# %% wrong: a standard deviation for a standard error (earns 1)
def one_se_C(Cs, losses):
    means = losses.mean(axis=1)
    return Cs[means <= means.min() + losses[means.argmin()].std(ddof=1)].min()


# %% wrong: assumes a sorted grid (earns 2)
def one_se_C(Cs, losses):
    means = losses.mean(axis=1)
    error = losses[means.argmin()].std(ddof=1) / np.sqrt(losses.shape[1])
    return Cs[means <= means.min() + error][0]


# %% wrong: gives every C its own standard error (earns 1)
def one_se_C(Cs, losses):
    means = losses.mean(axis=1)
    errors = losses.std(axis=1, ddof=1) / np.sqrt(losses.shape[1])
    return Cs[means <= means.min() + errors].min()


# %% wrong: a constant that passes the visible test
def one_se_C(Cs, losses):
    return 0.2


# %% wrong: walks from the best C until the loss first leaves the margin (earns 2)
def one_se_C(Cs, losses):
    Cs, losses = np.sort(Cs), losses[np.argsort(Cs)]
    means = losses.mean(axis=1)
    i = means.argmin()
    limit = means[i] + losses[i].std(ddof=1) / losses.shape[1] ** 0.5
    while i > 0 and means[i - 1] <= limit:
        i -= 1
    return Cs[i]
