# %% right: widens until the best is inside
def search(error, low, high):
    while True:
        best = min(range(low, high + 1), key=lambda power: error(10.0**power))
        if best == low:
            low -= 1
        elif best == high:
            high += 1
        else:
            return 10.0**best


# %% right: recursion on a logspace grid
def search(error, low, high):
    alphas = np.logspace(low, high, high - low + 1)
    best = np.argmin([error(alpha) for alpha in alphas])
    if 0 < best < len(alphas) - 1:
        return alphas[best]
    return search(error, low - 2, high + 2)


# %% wrong: accepts a best alpha at the edge
def search(error, low, high):
    return min((10.0**power for power in range(low, high + 1)), key=error)


# %% wrong: widens once and does not look again
def search(error, low, high):
    return min((10.0**power for power in range(low - 1, high + 2)), key=error)


# %% wrong: widens upwards only (earns 1)
def search(error, low, high):
    while (best := min(range(low, high + 1), key=lambda power: error(10.0**power))) == high:
        high += 1
    return 10.0**best


# %% wrong: climbs towards the largest error
def search(error, low, high):
    while (best := max(range(low, high + 1), key=lambda power: error(10.0**power))) in (low, high):
        low, high = low - 1, high + 1
    return 10.0**best


# %% wrong: returns the exponent (earns 1)
def search(error, low, high):
    while (best := min(range(low, high + 1), key=lambda power: error(10.0**power))) in (low, high):
        low, high = low - 1, high + 1
    return best


# %% wrong: the low end is moved the wrong way (earns 1)
def search(error, low, high):
    for _ in range(50):
        grid = [10.0**e for e in range(low, high + 1)]
        i = int(np.argmin([error(a) for a in grid]))
        if i == len(grid) - 1:
            high += 1
        elif i == 0:
            low += 1
        else:
            break
    return grid[i]


# %% wrong: widens once, by five powers of ten at each end (earns 1)
def search(error, low, high):
    best = min(range(low, high + 1), key=lambda k: error(10.0**k))
    if best in (low, high):
        best = min(range(low - 5, high + 6), key=lambda k: error(10.0**k))
    return 10.0**best
