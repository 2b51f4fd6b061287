# %% right: adds up the two errors
def cheapest_threshold(y, p, amount, thresholds):
    costs = []
    for threshold in thresholds:
        refuse = p >= threshold
        lost = 0.6 * amount[~refuse & (y == 1)].sum() + 0.08 * amount[refuse & (y == 0)].sum()
        costs.append(lost / len(y))
    return costs, thresholds[costs.index(min(costs))]


# %% right: a weighted confusion matrix
from sklearn.metrics import confusion_matrix


def cheapest_threshold(y, p, amount, thresholds):
    tables = [confusion_matrix(y, p >= t, sample_weight=amount) for t in thresholds]
    costs = np.sum(np.array(tables) * [[0, 0.08], [0.6, 0]], axis=(1, 2)) / len(y)
    return costs, thresholds[costs.argmin()]


# %% wrong: funds a loan at the threshold (earns 3)
def cheapest_threshold(y, p, amount, thresholds):
    costs = []
    for threshold in thresholds:
        refuse = p > threshold
        lost = 0.6 * amount[~refuse & (y == 1)].sum() + 0.08 * amount[refuse & (y == 0)].sum()
        costs.append(lost / len(y))
    return costs, thresholds[costs.index(min(costs))]


# %% wrong: total cost (earns 3)
def cheapest_threshold(y, p, amount, thresholds):
    costs = []
    for threshold in thresholds:
        refuse = p >= threshold
        lost = 0.6 * amount[~refuse & (y == 1)].sum() + 0.08 * amount[refuse & (y == 0)].sum()
        costs.append(lost)
    return costs, thresholds[costs.index(min(costs))]


# %% wrong: refuses the safe loans
def cheapest_threshold(y, p, amount, thresholds):
    costs = []
    for threshold in thresholds:
        refuse = p < threshold
        lost = 0.6 * amount[~refuse & (y == 1)].sum() + 0.08 * amount[refuse & (y == 0)].sum()
        costs.append(lost / len(y))
    return costs, thresholds[costs.index(min(costs))]


# %% wrong: the mean amount for every loan (earns 1)
def cheapest_threshold(y, p, amount, thresholds):
    costs, amount = [], np.full(len(y), amount.mean())
    for threshold in thresholds:
        refuse = p >= threshold
        lost = 0.6 * amount[~refuse & (y == 1)].sum() + 0.08 * amount[refuse & (y == 0)].sum()
        costs.append(lost / len(y))
    return costs, thresholds[costs.index(min(costs))]


# %% wrong: position of the threshold (earns 3)
def cheapest_threshold(y, p, amount, thresholds):
    costs = []
    for threshold in thresholds:
        refuse = p >= threshold
        lost = 0.6 * amount[~refuse & (y == 1)].sum() + 0.08 * amount[refuse & (y == 0)].sum()
        costs.append(lost / len(y))
    return costs, costs.index(min(costs))


# %% wrong: returns the index (earns 3)
def cheapest_threshold(y, p, amount, thresholds):
    costs = []
    for t in thresholds:
        refuse = p >= t
        total = 0.6 * amount[~refuse & (y == 1)].sum() + 0.08 * amount[refuse & (y == 0)].sum()
        costs.append(total / len(y))
    return costs, int(np.argmin(costs))


# %% wrong: 0.8 for 8% (earns 3)
def cheapest_threshold(y, p, amount, thresholds):
    c = [np.mean(amount * np.where(p >= t, 0.8 * (1 - y), 0.6 * y)) for t in thresholds]
    return c, thresholds[int(np.argmin(c))]
