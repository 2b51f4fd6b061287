# %% right: counts values in a loop
def orchard_level_columns(table):
    orchards = table.groupby("orchard")
    return [c for c in table if c != "orchard" and (orchards[c].nunique() < 2).all()]


# %% right: compares each orchard's extremes
def orchard_level_columns(table):
    orchards = table.groupby("orchard")
    varies = (orchards.max() > orchards.min()).any()
    return varies.index[~varies]


# %% wrong: any orchard for every orchard
def orchard_level_columns(table):
    constant = (table.groupby("orchard").nunique() <= 1).any()
    return list(constant.index[constant])


# %% wrong: counts NaN as a value
def orchard_level_columns(table):
    constant = (table.groupby("orchard").nunique(dropna=False) == 1).all()
    return list(constant.index[constant])


# %% wrong: needs a value in every orchard (earns 2)
def orchard_level_columns(table):
    constant = (table.groupby("orchard").nunique() == 1).all()
    return list(constant.index[constant])


# %% wrong: a constant that passes the visible test
def orchard_level_columns(table):
    return ["soil"]


# %% wrong: counts distinct values in the whole table (earns 0)
def orchard_level_columns(table):
    return [c for c in table if c != "orchard" and table[c].nunique() <= table.orchard.nunique()]


# %% wrong: a standard deviation below 1e-6 counts as none (earns 2)
def orchard_level_columns(table):
    c = table.groupby("orchard").std().max() < 1e-6
    return list(c.index[c])


# %% wrong: close extremes count as equal (earns 2)
def orchard_level_columns(table):
    g = table.groupby("orchard")
    return [
        c for c in table if c != "orchard" and np.allclose(g[c].max(), g[c].min(), equal_nan=True)
    ]


# %% right: a standard deviation of exactly zero
def orchard_level_columns(table):
    c = table.groupby("orchard").std().max() == 0
    return list(c.index[c])
