"""Model-written answers to lab 11."""

# %% 1 right
options = {"train_sizes": sizes, "cv": splits, "scoring": RMSE}
scores = learning_curve(LinearRegression(), X_pool, y_pool, **options)[1:]
train_curve, valid_curve = np.abs(scores).mean(axis=2)

# %% 1 wrong: axis=1
train_curve = valid_curve = np.ones((len(sizes), 30)).mean(axis=0)

# %% 1 wrong: The sign is wrong
options = {"train_sizes": sizes, "cv": splits, "scoring": RMSE}
scores = learning_curve(LinearRegression(), X_pool, y_pool, **options)[1:]
train_curve, valid_curve = np.mean(scores, axis=2)

# %% 1 wrong: swapped
options = {"train_sizes": sizes, "cv": splits, "scoring": RMSE}
scores = learning_curve(LinearRegression(), X_pool, y_pool, **options)[1:]
valid_curve, train_curve = -np.mean(scores, axis=2)

# %% 1 wrong: `cv=splits`
scores = learning_curve(LinearRegression(), X_pool, y_pool, train_sizes=sizes, scoring=RMSE)[1:]
train_curve, valid_curve = -np.mean(scores, axis=2)

# %% 2 right
_, curve_ax = plt.subplots()
curve_ax.semilogx(sizes, valid_curve, sizes, train_curve)
curve_ax.set(xlabel="Rows", ylabel="RMSE")

# %% 2 wrong: against `sizes`
_, curve_ax = plt.subplots()
curve_ax.plot(train_curve)
curve_ax.set(xlabel="Rows", ylabel="RMSE")

# %% 2 wrong: xscale
_, curve_ax = plt.subplots()
curve_ax.plot(sizes, valid_curve, sizes, train_curve)
curve_ax.set(xlabel="Rows", ylabel="RMSE")

# %% 2 wrong: labels are swapped
table = pd.DataFrame({"validation": train_curve, "training": valid_curve}, index=sizes)
curve_ax = table.plot(logx=True, xlabel="Rows", ylabel="RMSE")

# %% 2 wrong: a line for each split
_, train, valid = learning_curve(
    LinearRegression(), X_pool, y_pool, train_sizes=sizes, cv=5, scoring=RMSE
)
_, curve_ax = plt.subplots()
curve_ax.plot(sizes, -train)
curve_ax.plot(sizes, -valid)
curve_ax.set(xscale="log", xlabel="Houses", ylabel="RMSE")

# %% 3 wrong: standard error
more_sales = "a"

# %% 3 wrong: does not get worse
more_sales = "b"


# %% 4 right
def study(X, y):
    ols = LinearRegression().fit(X, y)
    error = np.sqrt(np.mean((ols.predict(X_test) - y_test) ** 2))
    return [-cross_val_score(ols, X, y, scoring=RMSE).mean(), error]


# %% 4 wrong: The sign is wrong
def study(X, y):
    ols = LinearRegression().fit(X, y)
    error = root_mean_squared_error(y_test, ols.predict(X_test))
    return cross_val_score(ols, X, y, scoring=RMSE).mean(), error


# %% 4 wrong: swapped
def study(X, y):
    ols = LinearRegression().fit(X, y)
    error = root_mean_squared_error(y_test, ols.predict(X_test))
    return error, -cross_val_score(ols, X, y, scoring=RMSE).mean()


# %% 4 wrong: a training error
def study(X, y):
    ols = LinearRegression().fit(X, y)
    error = root_mean_squared_error(y, ols.predict(X))
    return -cross_val_score(ols, X, y, scoring=RMSE).mean(), error


# %% 4 wrong: not to the pool
def study(X, y):
    ols = LinearRegression().fit(X_pool, y_pool)
    error = root_mean_squared_error(y_test, ols.predict(X_test))
    return -cross_val_score(ols, X, y, scoring=RMSE).mean(), error


# %% 4 wrong: R², the default score
def study(X, y):
    ols = LinearRegression().fit(X, y)
    return -cross_val_score(ols, X, y).mean(), root_mean_squared_error(y_test, ols.predict(X_test))


# %% 4 wrong: only copies
def study(X, y):
    ols = LinearRegression()
    score = -cross_val_score(ols, X, y, scoring=RMSE).mean()
    return score, root_mean_squared_error(y_test, ols.predict(X_test))


# %% 5 right
model = LinearRegression().fit(X_fit, y_fit)
misses = sorted(abs(model.predict(X_cal) - y_cal))

# %% 5 wrong: must not see
model = LinearRegression().fit(X_pool, y_pool)
misses = np.abs(y_cal - model.predict(X_cal))

# %% 5 wrong: each *calibration* house
model = LinearRegression().fit(X_fit, y_fit)
misses = np.abs(y_fit - model.predict(X_fit))

# %% 5 wrong: negative
model = LinearRegression().fit(X_fit, y_fit)
misses = y_cal - model.predict(X_cal)

# %% 6 right
margin = np.quantile(misses, 0.9 * (len(misses) + 1) / len(misses), method="inverted_cdf")

# %% 6 wrong: too far
margin = np.sort(misses)[361]

# %% 6 wrong: too early
margin = np.sort(misses)[int(0.9 * len(misses)) - 1]

# %% 6 wrong: between two misses
margin = np.quantile(misses, 0.9)

# %% 6 wrong: Sort the misses
margin = misses.iloc[360]

# %% 6 wrong: number of the miss
margin = np.ceil(0.9 * (len(misses) + 1))

# %% 7 right
centre = model.predict(X_test)
inside = y_test.between(centre - margin, centre + margin)
coverage, coverage_se = inside.mean(), inside.sem()

# %% 7 wrong: each *test* house
inside = misses <= margin
coverage, coverage_se = inside.mean(), inside.sem()

# %% 7 wrong: too far *below*
inside = y_test - model.predict(X_test) <= margin
coverage, coverage_se = inside.mean(), inside.sem()

# %% 7 wrong: not a percentage
inside = abs(y_test - model.predict(X_test)) <= margin
coverage, coverage_se = 100 * inside.mean(), inside.sem()

# %% 7 wrong: Take its root
inside = abs(y_test - model.predict(X_test)) <= margin
coverage = inside.mean()
coverage_se = coverage * (1 - coverage) / len(inside)

# %% 7 wrong: N is the number
inside = abs(y_test - model.predict(X_test)) <= margin
coverage = inside.mean()
coverage_se = np.sqrt(coverage * (1 - coverage) / 400)

# %% 8 right
by_size = inside.groupby(size, observed=True).mean()

# %% 8 wrong: houses of that size
by_size = {name: (inside & (size == name)).mean() for name in ["small", "medium", "large"]}

# %% 8 right
by_size = pd.DataFrame({"inside": inside, "size": size}).groupby("size").mean()

# %% 8 wrong: all that are inside
by_size = size[inside].value_counts(normalize=True)

# %% 8 wrong: These are counts
by_size = inside.groupby(size).sum()

# %% 9 right
per_area = np.sort(misses / X_cal["area"])[360]
low = model.predict(X_test) - per_area * X_test["area"]
high = model.predict(X_test) + per_area * X_test["area"]

# %% 9 right
margins = misses.groupby(size_of(X_cal), observed=True).quantile(0.9, interpolation="higher")
low = model.predict(X_test) - margins[size].to_numpy()
high = model.predict(X_test) + margins[size].to_numpy()

# %% 9 wrong: `low` is above
high, low = model.predict(X_test) - margin, model.predict(X_test) + margin

# %% 9 wrong: log prices
centre = LinearRegression().fit(X_fit, np.log(y_fit)).predict(X_test)
low, high = centre - 0.2, centre + 0.2

# %% 9 wrong: at least 85%
low, high = model.predict(X_test) - margin, model.predict(X_test) + margin

# %% 9 wrong: aim at 90%
low, high = model.predict(X_test) - 2 * margin, model.predict(X_test) + 2 * margin

# %% 9 right
margins = size.map(misses.groupby(size_of(X_cal)).quantile(0.9))
low, high = model.predict(X_test) - margins, model.predict(X_test) + margins

# %% 9 wrong: below zero
share = np.quantile(misses / model.predict(X_cal), 0.9)
low, high = model.predict(X_test) * (1 - share), model.predict(X_test) * (1 + share)

# %% 9 wrong: made from `y_test`
low, high = y_test - margin, y_test + margin

# %% 9 wrong: So wide a range
margins = np.where(np.arange(len(X_test)) % 10 == 0, 0, 1000)
low, high = model.predict(X_test) - margins, model.predict(X_test) + margins

# %% 10 wrong: over the years
limits = "a"

# %% 10 wrong: marginal
limits = "c"

# %% 10 wrong: no correct model
limits = "d"
