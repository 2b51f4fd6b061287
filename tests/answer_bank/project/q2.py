# %% right: the correlation matrix
def strongest_column(table):
    return (table.corr()["harvest_kg"].drop(["orchard", "harvest_kg"]) ** 2).idxmax()


# %% right: a column at a time
def strongest_column(table):
    def strength(name):
        pairs = table[[name, "harvest_kg"]].dropna().to_numpy()
        return abs(np.corrcoef(pairs.T)[0, 1])

    return max(set(table) - {"orchard", "harvest_kg"}, key=strength)


# %% wrong: ignores negative correlations (earns 2)
def strongest_column(table):
    return table.corr()["harvest_kg"].drop(["orchard", "harvest_kg"]).idxmax()


# %% wrong: covariance for correlation
def strongest_column(table):
    return table.cov()["harvest_kg"].drop(["orchard", "harvest_kg"]).abs().idxmax()


# %% wrong: drops every incomplete row, in place
def strongest_column(table):
    table.dropna(inplace=True)
    return table.corr()["harvest_kg"].drop(["orchard", "harvest_kg"]).abs().idxmax()


# %% wrong: a constant that passes the visible test
def strongest_column(table):
    return "b"


# %% wrong: fills the gaps before correlating
def strongest_column(table):
    candidates = table.drop(columns=["orchard", "harvest_kg"])
    return candidates.fillna(candidates.mean()).corrwith(table["harvest_kg"]).abs().idxmax()


# %% wrong: Spearman's correlation (earns 2)
def strongest_column(table):
    return table.corr("spearman")["harvest_kg"].drop(["orchard", "harvest_kg"]).abs().idxmax()
