"""Model-written answers to lab 9."""

# %% 1 right
raw = LinearRegression().fit(X_train, y_train).coef_
ols_coefs = (raw * X_train.std(ddof=0)).sort_values()

# %% 1 wrong: raw units
ols_coefs = pd.Series(LinearRegression().fit(X_train, y_train).coef_, stations)

# %% 1 wrong: names as its index
ols_coefs = make_pipeline(StandardScaler(), LinearRegression()).fit(X_train, y_train)[-1].coef_

# %% 2 wrong: need not be the sign
oak_park_alone = "a"

# %% 2 wrong: same kinds of day
oak_park_alone = "b"


# %% 3 right
def vif(station):
    return np.diag(np.linalg.inv(X_train.corr()))[stations.index(station)]


# %% 3 wrong: among its own features
def vif(station):
    r2 = LinearRegression().fit(X_train, X_train[station]).score(X_train, X_train[station])
    return 1 / (1 - r2)


# %% 3 wrong: That is R²
def vif(station):
    others = X_train.drop(columns=station)
    return LinearRegression().fit(others, X_train[station]).score(others, X_train[station])


# %% 3 wrong: do not square it again
def vif(station):
    others = X_train.drop(columns=station)
    r = LinearRegression().fit(others, X_train[station]).score(others, X_train[station])
    return 1 / (1 - r**2)


# %% 3 wrong: station's own column
def vif(station):
    others = X_train.drop(columns=station)
    return 1 / (1 - LinearRegression().fit(others, y_train).score(others, y_train))


# %% 4 right
def by_year(model):
    columns = {year: clone(model).fit(*years[year])[-1].coef_ for year in years}
    return pd.DataFrame(columns, index=stations).T


# %% 4 wrong: swapped
def by_year(model):
    columns = {year: clone(model).fit(*years[year])[-1].coef_ for year in years}
    return pd.DataFrame(columns, index=stations)


# %% 4 wrong: Every row is the same
def by_year(model):
    rows = [clone(model).fit(X_train, y_train)[-1].coef_ for X, y in years.values()]
    return pd.DataFrame(rows, columns=stations)


# %% 4 wrong: always fits `lasso`
def by_year(model):
    rows = [clone(lasso).fit(X, y)[-1].coef_ for X, y in years.values()]
    return pd.DataFrame(rows, columns=stations)


# %% 5 right
chosen_ax = by_year(lasso).ne(0).sum().plot.bar(xlabel="station", ylabel="years")

# %% 5 wrong: a bar for each year
chosen_ax = by_year(lasso).ne(0).sum(axis=1).plot.bar(xlabel="year", ylabel="stations")

# %% 5 wrong: add up the coefficients
_, chosen_ax = plt.subplots()
chosen_ax.barh(stations, by_year(lasso).sum())
chosen_ax.set(xlabel="years", ylabel="station")

# %% 5 right
_, chosen_ax = plt.subplots()
for station, coefs in by_year(lasso).items():
    chosen_ax.barh(station, np.count_nonzero(coefs))
chosen_ax.set(xlabel="Years", ylabel="Station")

# %% 6 right
net = make_pipeline(StandardScaler(), ElasticNet(0.5, l1_ratio=0.6, max_iter=100_000))

# %% 6 wrong: Use more L2
net = make_pipeline(StandardScaler(), ElasticNet(0.3, l1_ratio=0.99, max_iter=100_000))

# %% 6 wrong: Use more L1
net = make_pipeline(StandardScaler(), ElasticNet(1, l1_ratio=0.001, max_iter=100_000))

# %% 6 wrong: add up to too little
net = make_pipeline(StandardScaler(), ElasticNet(10, l1_ratio=0.5, max_iter=100_000))

# %% 6 right
net = make_pipeline(StandardScaler(), ElasticNet(0.3, max_iter=100_000))

# %% 6 wrong: Too few coefficients are zero
net = make_pipeline(StandardScaler(), ElasticNet(max_iter=100_000))

# %% 7 right
wider = pd.concat([weekend_train, X_train], axis=1)
new_coefs = pd.Series(clone(lasso).fit(wider, y_train)[-1].coef_, wider.columns)

# %% 7 wrong: changed `X_train` itself
X_train["weekend"] = weekend_train
new_coefs = pd.Series(clone(lasso).fit(X_train, y_train)[-1].coef_, X_train.columns)

# %% 7 wrong: no coefficient for `weekend`
new_coefs = pd.Series(clone(lasso).fit(X_train, y_train)[-1].coef_, stations)

# %% 7 wrong: a clone of `lasso`
wider = X_train.assign(weekend=weekend_train)
fitted = make_pipeline(StandardScaler(), LinearRegression()).fit(wider, y_train)
new_coefs = pd.Series(fitted[-1].coef_, wider.columns)

# %% 8 right
means = y_train.groupby(weekend_train).mean()
test_rmse = {
    "naive": np.sqrt(np.mean((y_test - X_test.Clark_Lake) ** 2)),
    "stations": root_mean_squared_error(y_test, lasso.fit(X_train, y_train).predict(X_test)),
    "weekend": root_mean_squared_error(y_test, weekend_test.map(means)),
}

# %% 8 wrong: Your naive forecast is the mean
means = y_train.groupby(weekend_train).mean()
test_rmse = {
    "naive": np.sqrt(np.mean((y_test - y_train.mean()) ** 2)),
    "stations": root_mean_squared_error(y_test, lasso.fit(X_train, y_train).predict(X_test)),
    "weekend": root_mean_squared_error(y_test, weekend_test.map(means)),
}

# %% 8 wrong: Do not shift it again
means = y_train.groupby(weekend_train).mean()
test_rmse = {
    "naive": root_mean_squared_error(y_test[14:], X_test.Clark_Lake.shift(14)[14:]),
    "stations": root_mean_squared_error(y_test, lasso.fit(X_train, y_train).predict(X_test)),
    "weekend": root_mean_squared_error(y_test, weekend_test.map(means)),
}

# %% 8 wrong: scored on the training days
test_rmse = {
    "naive": root_mean_squared_error(y_train, X_train["Clark_Lake"]),
    "stations": root_mean_squared_error(y_test, clone(lasso).fit(X_train, y_train).predict(X_test)),
    "weekend": root_mean_squared_error(
        y_test,
        LinearRegression().fit(weekend_train.to_frame(), y_train).predict(weekend_test.to_frame()),
    ),
}

# %% 9 wrong: stability, not cause
reply = "a"

# %% 9 wrong: would be too small
reply = "c"

# %% 9 wrong: strongly related
reply = "d"
