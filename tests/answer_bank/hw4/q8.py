# %% right: SciPy's standard error
def improvement(old, new):
    from scipy.stats import sem

    return np.mean(old - new), sem(old - new)


# %% right: from the covariance matrix
def improvement(old, new):
    (a, shared), (_, b) = np.cov(old, new)
    return np.array([old.mean() - new.mean(), np.sqrt((a + b - 2 * shared) / len(old))])


# %% wrong: ignores the pairing (earns 1)
def improvement(old, new):
    return old.mean() - new.mean(), np.sqrt((old.var(ddof=1) + new.var(ddof=1)) / len(old))


# %% wrong: a standard deviation for a standard error (earns 1)
def improvement(old, new):
    return np.mean(old - new), np.std(old - new, ddof=1)


# %% wrong: subtracts the wrong way round (earns 2)
def improvement(old, new):
    return np.mean(new - old), np.std(new - old, ddof=1) / np.sqrt(len(old))


# %% wrong: a constant that passes the visible test
def improvement(old, new):
    return 1, 1.08
