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
