# %% right: shift and concat
def make_lagged(table, target, n_lags):
    shifted = [table.shift(lag).add_suffix(f"_lag{lag}") for lag in range(1, n_lags + 1)]
    return pd.concat(shifted, axis=1).iloc[n_lags:], table[target].iloc[n_lags:]


# %% right: slices, with the columns in another order
def make_lagged(table, target, n_lags):
    columns = {
        f"{name}_lag{lag}": table[name].to_numpy()[n_lags - lag : -lag]
        for name in table
        for lag in range(n_lags, 0, -1)
    }
    X = pd.DataFrame(columns, index=table.index[n_lags:])
    return X, table.loc[X.index, target]


# %% wrong: starts at lag 0, so the target is among the predictors (earns 1)
def make_lagged(table, target, n_lags):
    shifted = [table.shift(lag).add_suffix(f"_lag{lag + 1}") for lag in range(n_lags)]
    return pd.concat(shifted, axis=1).iloc[n_lags:], table[target].iloc[n_lags:]


# %% wrong: shifts the future into the present (earns 0)
def make_lagged(table, target, n_lags):
    shifted = [table.shift(-lag).add_suffix(f"_lag{lag}") for lag in range(1, n_lags + 1)]
    X = pd.concat(shifted, axis=1).dropna()
    return X, table.loc[X.index, target]


# %% wrong: fills the incomplete weeks with zeros (earns 2)
def make_lagged(table, target, n_lags):
    shifted = [table.shift(lag).add_suffix(f"_lag{lag}") for lag in range(1, n_lags + 1)]
    return pd.concat(shifted, axis=1).fillna(0), table[target]


# %% wrong: trims y at the wrong end (earns 2)
def make_lagged(table, target, n_lags):
    shifted = [table.shift(lag).add_suffix(f"_lag{lag}") for lag in range(1, n_lags + 1)]
    return pd.concat(shifted, axis=1).dropna(), table[target].iloc[:-n_lags]


# %% wrong: drops the target's own past, from the caller's table too (earns 2)
def make_lagged(table, target, n_lags):
    y = table.pop(target)
    shifted = [table.shift(lag).add_suffix(f"_lag{lag}") for lag in range(1, n_lags + 1)]
    return pd.concat(shifted, axis=1).iloc[n_lags:], y.iloc[n_lags:]


# %% wrong: always shifts by one (earns 1)
def make_lagged(table, target, n_lags):
    X = pd.DataFrame(index=table.index)
    for c in table.columns:
        for k in range(1, n_lags + 1):
            X[f"{c}_lag{k}"] = table[c].shift(1)
    X = X.dropna()
    y = table[target].loc[X.index]
    return X, y


# %% wrong: stops one lag short (earns 2)
def make_lagged(table, target, n_lags):
    X = pd.DataFrame(index=table.index)
    for name in table:
        for lag in range(1, n_lags):
            X[f"{name}_lag{lag}"] = table[name].shift(lag)
    return X[n_lags:], table[target][n_lags:]


# %% wrong: shifts the wrong way, in a table of the right form (earns 1)
def make_lagged(table, target, n_lags):
    X = pd.DataFrame(index=table.index)
    for name in table:
        for lag in range(1, n_lags + 1):
            X[f"{name}_lag{lag}"] = table[name].shift(-lag)
    return X[n_lags:], table[target][n_lags:]


# %% wrong: back-fills the missing history from the future (earns 0)
def make_lagged(table, target, n_lags):
    X = pd.DataFrame(
        {f"{c}_lag{k}": table[c].shift(k) for c in table for k in range(1, n_lags + 1)}
    )
    return X.bfill(), table[target]
