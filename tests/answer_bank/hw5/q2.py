# %% right: in closed form
def to_sklearn(lambda1, lambda2, n):
    return (lambda1 + 2 * lambda2) / (2 * n), lambda1 / (lambda1 + 2 * lambda2)


# %% right: solves for the two weights
def to_sklearn(lambda1, lambda2, n):
    weights = np.linalg.solve(np.diag([2 * n, n]), [lambda1, lambda2])
    return [weights.sum(), 1 - weights[1] / weights.sum()]


# %% wrong: ignores the scale of the RSS
def to_sklearn(lambda1, lambda2, n):
    return lambda1 + lambda2, lambda1 / (lambda1 + lambda2)


# %% wrong: overlooks the half on the L2 term (earns 2)
def to_sklearn(lambda1, lambda2, n):
    return (lambda1 + lambda2) / (2 * n), lambda1 / (lambda1 + lambda2)


# %% wrong: takes the ratio of the raw lambdas (earns 1)
def to_sklearn(lambda1, lambda2, n):
    return lambda1 / (2 * n) + lambda2 / n, lambda1 / (lambda1 + lambda2)


# %% wrong: a constant that passes the visible test
def to_sklearn(lambda1, lambda2, n):
    return 3, 1


# %% wrong: gives the L2 share (earns 2)
def to_sklearn(lambda1, lambda2, n):
    total = lambda1 + 2 * lambda2
    return total / (2 * n), 2 * lambda2 / total
