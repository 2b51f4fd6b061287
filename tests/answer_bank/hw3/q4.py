# %% right: geomspace
def alpha_grid(largest, decades, per_decade):
    return np.geomspace(largest / 10**decades, largest, decades * per_decade + 1)


# %% right: powers in a list
def alpha_grid(largest, decades, per_decade):
    return [largest * 10 ** (step / per_decade) for step in range(-decades * per_decade, 1)]


# %% wrong: a linear grid
def alpha_grid(largest, decades, per_decade):
    return np.linspace(largest / 10**decades, largest, decades * per_decade + 1)


# %% wrong: counts steps instead of values
def alpha_grid(largest, decades, per_decade):
    return np.geomspace(largest / 10**decades, largest, decades * per_decade)


# %% wrong: gives logspace the values instead of their exponents
def alpha_grid(largest, decades, per_decade):
    return np.logspace(largest / 10**decades, largest, decades * per_decade + 1)


# %% wrong: runs downwards
def alpha_grid(largest, decades, per_decade):
    return largest * np.logspace(0, -decades, decades * per_decade + 1)
