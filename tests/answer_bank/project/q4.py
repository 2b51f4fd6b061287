# %% right: GroupKFold, shuffled
def rmse_on_new_orchards(fit, table, k):
    errors = []
    for train, held in GroupKFold(k, shuffle=True, random_state=0).split(
        table, None, table.orchard
    ):
        rows = table.iloc[held].copy()
        harvest = rows.pop("harvest_kg")
        errors.extend(harvest - fit(table.iloc[train])(rows))
    return np.sqrt(np.mean(np.square(errors)))


# %% right: deals the orchards by hand
def rmse_on_new_orchards(fit, table, k):
    total = 0
    for orchards in np.array_split(table["orchard"].unique(), k):
        held = table["orchard"].isin(orchards)
        forecasts = fit(table[~held])(table[held].drop(columns="harvest_kg"))
        total += ((table.loc[held, "harvest_kg"] - forecasts) ** 2).sum()
    return (total / len(table)) ** 0.5


# %% wrong: folds of rows (earns 2)
def rmse_on_new_orchards(fit, table, k):
    from sklearn.model_selection import KFold

    rows, forecasts = table.drop(columns="harvest_kg"), np.zeros(len(table))
    for train, held in KFold(k).split(table):
        forecasts[held] = fit(table.iloc[train])(rows.iloc[held])
    return np.sqrt(np.mean((table["harvest_kg"] - forecasts) ** 2))


# %% wrong: leaves the harvest in the rows (earns 2)
def rmse_on_new_orchards(fit, table, k):
    forecasts = np.zeros(len(table))
    for train, held in GroupKFold(k).split(table, groups=table["orchard"]):
        forecasts[held] = fit(table.iloc[train])(table.iloc[held])
    return np.sqrt(np.mean((table["harvest_kg"] - forecasts) ** 2))


# %% wrong: averages the folds' RMSEs
def rmse_on_new_orchards(fit, table, k):
    rows, scores = table.drop(columns="harvest_kg"), []
    for train, held in GroupKFold(k).split(table, groups=table["orchard"]):
        errors = table["harvest_kg"].iloc[held] - fit(table.iloc[train])(rows.iloc[held])
        scores.append(np.sqrt(np.mean(errors**2)))
    return np.mean(scores)


# %% wrong: a constant that passes the visible test
def rmse_on_new_orchards(fit, table, k):
    return 3.0


# %% wrong: NaN, from forecasts that are aligned with another index
def rmse_on_new_orchards(fit, table, k):
    errors = []
    for train, held in GroupKFold(k).split(table, groups=table["orchard"]):
        rows = table.iloc[held]
        forecasts = pd.Series(fit(table.iloc[train])(rows.drop(columns="harvest_kg")))
        errors.extend(rows["harvest_kg"] - forecasts)
    return np.sqrt(np.mean(np.square(errors)))


# %% wrong: .loc for .iloc (earns 4)
def rmse_on_new_orchards(fit, table, k):
    e = []
    for t, v in GroupKFold(k).split(table, groups=table.orchard):
        e.extend(
            table.loc[v, "harvest_kg"] - fit(table.loc[t])(table.loc[v].drop(columns="harvest_kg"))
        )
    return np.sqrt(np.mean(np.square(e)))
