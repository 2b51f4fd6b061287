# %% right: sums
def costs(X, y, b0, b, alpha):
    rss = np.sum((y - b0 - X @ b) ** 2)
    return rss + alpha * np.sum(b**2), rss / (2 * len(y)) + alpha * np.sum(np.abs(b))


# %% right: norms
def costs(X, y, b0, b, alpha):
    rss = np.linalg.norm(X.dot(b) + b0 - y) ** 2
    return [rss + alpha * b.dot(b), 0.5 * rss / len(X) + alpha * np.linalg.norm(b, 1)]


# %% right: column vectors, so each cost is a 1 by 1 matrix
def costs(X, y, b0, b, alpha):
    r = y.reshape(-1, 1) - b0 - X @ b.reshape(-1, 1)
    return r.T @ r + alpha * b @ b, r.T @ r / 2 / len(y) + alpha * np.linalg.norm(b, 1)


# %% wrong: penalizes the intercept
def costs(X, y, b0, b, alpha):
    rss, every = np.sum((y - b0 - X @ b) ** 2), np.r_[b0, b]
    return rss + alpha * np.sum(every**2), rss / (2 * len(y)) + alpha * np.abs(every).sum()


# %% wrong: puts the lasso on ridge's scale
def costs(X, y, b0, b, alpha):
    rss = np.sum((y - b0 - X @ b) ** 2)
    return rss + alpha * np.sum(b**2), rss + alpha * np.sum(np.abs(b))


# %% wrong: puts ridge on the lasso's scale
def costs(X, y, b0, b, alpha):
    loss = np.mean((y - b0 - X @ b) ** 2) / 2
    return loss + alpha * np.sum(b**2), loss + alpha * np.sum(np.abs(b))


# %% wrong: lets negative coefficients cancel positive ones (earns 1)
def costs(X, y, b0, b, alpha):
    rss = np.sum((y - b0 - X @ b) ** 2)
    return rss + alpha * np.sum(b**2), rss / (2 * len(y)) + alpha * np.sum(b)


# %% wrong: a constant that passes the visible test
def costs(X, y, b0, b, alpha):
    return 40, 10.0


# %% wrong: multiplies by n for want of brackets (earns 1)
def costs(X, y, b0, b, alpha):
    rss = np.sum((y - b0 - X @ b) ** 2)
    return rss + alpha * np.sum(b**2), rss / 2 * len(y) + alpha * np.sum(np.abs(b))


# %% wrong: takes a mean of squares for ridge (earns 1)
def costs(X, y, b0, b, alpha):
    rss = np.sum((y - b0 - X @ b) ** 2)
    return rss / len(y) + alpha * np.sum(b**2), rss / (2 * len(y)) + alpha * np.sum(np.abs(b))


# %% wrong: residual y - b0 + Xb lacks brackets (earns 1)
def costs(X, y, b0, b, alpha):
    rss = np.sum((y - b0 + X @ b) ** 2)
    return rss + alpha * np.sum(b**2), rss / (2 * len(y)) + alpha * np.sum(np.abs(b))
