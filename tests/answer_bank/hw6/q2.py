# %% right: groups, then reindexes
def grade_forecast(X, y, X_new):
    table = pd.DataFrame({"letter": X["sub_grade"].str[:1], "bad": y})
    counts = table.groupby("letter")["bad"].agg(["sum", "count"])
    shares = (counts["sum"] + 20 * y.mean()) / (counts["count"] + 20)
    return shares.reindex(X_new["sub_grade"].str[:1]).fillna(y.mean())


# %% right: a loop over the new loans
def grade_forecast(X, y, X_new):
    letters = np.array([grade[0] for grade in X["sub_grade"]])
    alike = [y[letters == grade[0]] for grade in X_new["sub_grade"]]
    return [(sum(loans) + 20 * np.mean(y)) / (len(loans) + 20) for loans in alike]


# %% wrong: no forecast for a new letter (earns 2)
def grade_forecast(X, y, X_new):
    table = pd.DataFrame({"letter": X["sub_grade"].str[:1], "bad": y})
    counts = table.groupby("letter")["bad"].agg(["sum", "count"])
    shares = (counts["sum"] + 20 * y.mean()) / (counts["count"] + 20)
    return shares.reindex(X_new["sub_grade"].str[:1])


# %% wrong: whole sub-grades (earns 2)
def grade_forecast(X, y, X_new):
    table = pd.DataFrame({"letter": X["sub_grade"], "bad": y})
    counts = table.groupby("letter")["bad"].agg(["sum", "count"])
    shares = (counts["sum"] + 20 * y.mean()) / (counts["count"] + 20)
    return shares.reindex(X_new["sub_grade"]).fillna(y.mean())


# %% wrong: no shrinkage
def grade_forecast(X, y, X_new):
    table = pd.DataFrame({"letter": X["sub_grade"].str[:1], "bad": y})
    counts = table.groupby("letter")["bad"].agg(["sum", "count"])
    shares = counts["sum"] / counts["count"]
    return shares.reindex(X_new["sub_grade"].str[:1]).fillna(y.mean())


# %% wrong: a new letter is safe (earns 2)
def grade_forecast(X, y, X_new):
    table = pd.DataFrame({"letter": X["sub_grade"].str[:1], "bad": y})
    counts = table.groupby("letter")["bad"].agg(["sum", "count"])
    shares = (counts["sum"] + 20 * y.mean()) / (counts["count"] + 20)
    return shares.reindex(X_new["sub_grade"].str[:1]).fillna(0)


# %% wrong: shrinks towards one half
def grade_forecast(X, y, X_new):
    table = pd.DataFrame({"letter": X["sub_grade"].str[:1], "bad": y})
    counts = table.groupby("letter")["bad"].agg(["sum", "count"])
    shares = (counts["sum"] + 20 * 0.5) / (counts["count"] + 20)
    return shares.reindex(X_new["sub_grade"].str[:1]).fillna(0.5)


# %% wrong: the share of bad loans in place of their number (earns 2)
def grade_forecast(X, y, X_new):
    old, r = X["sub_grade"].str[0].to_numpy(), y.mean()
    return np.array(
        [(y[old == g].mean() + 20 * r) / ((old == g).sum() + 20) for g in X_new["sub_grade"].str[0]]
    )
