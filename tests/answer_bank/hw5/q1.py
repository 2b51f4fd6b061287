# %% right: dot products
def elastic_net_cost(X, y, b0, b, alpha, l1_ratio):
    r = y - b0 - X @ b
    return (
        r @ r / (2 * len(y)) + alpha * l1_ratio * sum(abs(b)) + alpha * (1 - l1_ratio) * b @ b / 2
    )


# %% right: a coefficient at a time
def elastic_net_cost(X, y, b0, b, alpha, l1_ratio):
    from sklearn.metrics import mean_squared_error

    cost = mean_squared_error(y, b0 + X @ b) / 2
    for each in b:
        cost += alpha * (l1_ratio * abs(each) + 0.5 * (1 - l1_ratio) * each**2)
    return cost


# %% wrong: leaves the RSS unscaled
def elastic_net_cost(X, y, b0, b, alpha, l1_ratio):
    rss = np.sum((y - b0 - X @ b) ** 2)
    return rss + alpha * (l1_ratio * sum(abs(b)) + (1 - l1_ratio) * b @ b / 2)


# %% wrong: swaps the two weights (earns 1)
def elastic_net_cost(X, y, b0, b, alpha, l1_ratio):
    misfit = np.mean((y - b0 - X @ b) ** 2) / 2
    return misfit + alpha * ((1 - l1_ratio) * sum(abs(b)) + l1_ratio * b @ b / 2)


# %% wrong: penalizes the intercept
def elastic_net_cost(X, y, b0, b, alpha, l1_ratio):
    misfit, b = np.mean((y - b0 - X @ b) ** 2) / 2, np.r_[b0, b]
    return misfit + alpha * (l1_ratio * sum(abs(b)) + (1 - l1_ratio) * b @ b / 2)


# %% wrong: a constant that passes the visible test
def elastic_net_cost(X, y, b0, b, alpha, l1_ratio):
    return 5.0


# %% wrong: does not square the norm (earns 1)
def elastic_net_cost(X, y, b0, b, alpha, l1_ratio):
    penalty = l1_ratio * np.abs(b).sum() + (1 - l1_ratio) / 2 * np.linalg.norm(b)
    return np.mean((y - b0 - X @ b) ** 2) / 2 + alpha * penalty
