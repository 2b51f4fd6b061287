# %% right: adds up the squared errors
def pooled_rmse(fold_rmse, fold_sizes):
    return np.sqrt(np.sum(fold_sizes * fold_rmse**2) / np.sum(fold_sizes))


# %% right: gives every row its fold's error
def pooled_rmse(fold_rmse, fold_sizes):
    errors = np.repeat(fold_rmse, fold_sizes)
    return float(np.linalg.norm(errors)) / len(errors) ** 0.5


# %% wrong: plain mean of the RMSEs
def pooled_rmse(fold_rmse, fold_sizes):
    return np.mean(fold_rmse)


# %% wrong: weighted mean of the RMSEs, without squaring
def pooled_rmse(fold_rmse, fold_sizes):
    return np.average(fold_rmse, weights=fold_sizes)


# %% wrong: ignores the fold sizes (earns 1)
def pooled_rmse(fold_rmse, fold_sizes):
    return np.sqrt(np.mean(fold_rmse**2))


# %% wrong: mean squared error without the root (earns 2)
def pooled_rmse(fold_rmse, fold_sizes):
    return np.average(fold_rmse**2, weights=fold_sizes)


# %% wrong: a constant that passes the visible test
def pooled_rmse(fold_rmse, fold_sizes):
    return 5.0


# %% wrong: divides by the number of folds (earns 2)
def pooled_rmse(fold_rmse, fold_sizes):
    return np.mean(fold_sizes * fold_rmse**2) ** 0.5


# %% wrong: squares the sizes too (earns 0)
def pooled_rmse(fold_rmse, fold_sizes):
    return np.sqrt(np.sum((fold_rmse * fold_sizes) ** 2) / np.sum(fold_sizes))
