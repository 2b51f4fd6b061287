"""Model-written answers to lab 3."""

# %% 1 right
baseline_rmse = np.mean(
    [
        np.sqrt(np.mean((y_train.iloc[valid] - y_train.iloc[fit].mean()) ** 2))
        for fit, valid in folds.split(X_train)
    ]
)

# %% 1 wrong: The sign is wrong
baseline_rmse = cross_val_score(DummyRegressor(), X_train, y_train, cv=folds, scoring=RMSE).mean()

# %% 1 wrong: Take their mean
baseline_rmse = -cross_val_score(DummyRegressor(), X_train, y_train, cv=folds, scoring=RMSE)

# %% 1 right
scores = cross_val_score(DummyRegressor(), X_train, y_train, cv=folds, scoring=RMSE)
baseline_rmse = round(abs(scores).mean(), 2)

# %% 1 wrong: the error of one fold
scores = cross_val_score(DummyRegressor(), X_train, y_train, cv=folds, scoring=RMSE)
baseline_rmse = -scores.max()

# %% 1 wrong: the sum over the folds
baseline_rmse = -cross_val_score(DummyRegressor(), X_train, y_train, cv=folds, scoring=RMSE).sum()

# %% 2 right
ols = make_pipeline(StandardScaler(), LinearRegression()).fit(X_train, y_train)
ols_train_rmse = np.sqrt(np.mean((y_train - ols.predict(X_train)) ** 2))
ols_cv_rmse = abs(cross_val_score(ols, X_train, y_train, cv=folds, scoring=RMSE)).mean()

# %% 2 wrong: is an R²
ols = make_pipeline(StandardScaler(), LinearRegression()).fit(X_train, y_train)
ols_train_rmse, ols_cv_rmse = ols.score(X_train, y_train), 40

# %% 2 wrong: The sign is wrong
ols = make_pipeline(StandardScaler(), LinearRegression()).fit(X_train, y_train)
ols_train_rmse = root_mean_squared_error(y_train, ols.predict(X_train))
ols_cv_rmse = cross_val_score(ols, X_train, y_train, cv=folds, scoring=RMSE).mean()

# %% 2 wrong: has no scaler
ols, ols_train_rmse, ols_cv_rmse = LinearRegression().fit(X_train, y_train), 0, 40

# %% 2 wrong: Pass `scoring`
ols = make_pipeline(StandardScaler(), LinearRegression()).fit(X_train, y_train)
ols_train_rmse, ols_cv_rmse = 0, -cross_val_score(ols, X_train, y_train, cv=folds).mean()

# %% 2 wrong: includes the test rows
ols = make_pipeline(StandardScaler(), LinearRegression()).fit(X_train, y_train)
ols_train_rmse, ols_cv_rmse = 0, -cross_val_score(ols, X, y, cv=folds, scoring=RMSE).mean()

# %% 3 wrong: validation houses
reason = "a"

# %% 3 wrong: small as well
reason = "b"

# %% 3 wrong: only changes units
reason = "D"


# %% 4 right
def ridge_rmse(alpha):
    errors = []
    for fit, valid in folds.split(X_train):
        scaler = StandardScaler().fit(X_train.iloc[fit])
        model = Ridge(alpha).fit(scaler.transform(X_train.iloc[fit]), y_train.iloc[fit])
        predicted = model.predict(scaler.transform(X_train.iloc[valid]))
        errors.append(root_mean_squared_error(y_train.iloc[valid], predicted))
    return np.mean(errors)


# %% 4 wrong: no scaler
def ridge_rmse(alpha):
    return -cross_val_score(Ridge(alpha), X_train, y_train, cv=folds, scoring=RMSE).mean()


# %% 4 wrong: which is a leak
def ridge_rmse(alpha):
    Z = StandardScaler().fit_transform(X_train)
    return -cross_val_score(Ridge(alpha), Z, y_train, cv=folds, scoring=RMSE).mean()


# %% 4 wrong: unless you pass it
def ridge_rmse(alpha):
    model = make_pipeline(StandardScaler(), Ridge())
    return -cross_val_score(model, X_train, y_train, cv=folds, scoring=RMSE).mean()


# %% 4 wrong: always uses α = 30
def ridge_rmse(alpha):
    model = make_pipeline(StandardScaler(), Ridge(alpha=30))
    return -cross_val_score(model, X_train, y_train, cv=folds, scoring=RMSE).mean()


# %% 4 wrong: default folds
def ridge_rmse(alpha):
    model = make_pipeline(StandardScaler(), Ridge(alpha))
    return -cross_val_score(model, X_train, y_train, cv=5, scoring=RMSE).mean()


# %% 5 right
_, curve_ax = plt.subplots()
curve_ax.hlines(baseline_rmse, 0.1, 1e5)
curve_ax.scatter(alphas, list(map(ridge_rmse, alphas)))
curve_ax.set(xscale="log", xlabel="alpha", ylabel="RMSE")

# %% 5 wrong: logarithmic
_, curve_ax = plt.subplots()
curve_ax.plot(alphas, list(map(ridge_rmse, alphas)))
curve_ax.set(xlabel="alpha", ylabel="RMSE")

# %% 5 wrong: horizontal line
_, curve_ax = plt.subplots()
curve_ax.semilogx(alphas, list(map(ridge_rmse, alphas)))
curve_ax.set(xlabel="alpha", ylabel="RMSE")

# %% 5 wrong: `alphas` themselves
_, curve_ax = plt.subplots()
curve_ax.plot(np.log10(alphas), [ridge_rmse(alpha) for alpha in alphas])
curve_ax.set(xlabel="log alpha", ylabel="RMSE")

# %% 6 right
ridge = make_pipeline(StandardScaler(), RidgeCV(list(alphas), cv=folds)).fit(X_train, y_train)
best_alpha = ridge.named_steps["ridgecv"].alpha_

# %% 6 wrong: only 0.1, 1 and 10
ridge = make_pipeline(StandardScaler(), RidgeCV()).fit(X_train, y_train)
best_alpha = ridge[-1].alpha_

# %% 6 wrong: other rows
ridge = make_pipeline(StandardScaler(), RidgeCV(alphas)).fit(X, y)
best_alpha = ridge[-1].alpha_

# %% 6 wrong: whole grid
ridge = make_pipeline(StandardScaler(), RidgeCV(alphas)).fit(X_train, y_train)
best_alpha = ridge[-1].alphas


# %% 7 right
def prices(model):
    copy = clone(model)
    return np.concatenate([copy.fit(*agent).predict(house) for agent in agents])


# %% 7 wrong: would spoil
def prices(model):
    return [model.fit(X, y).predict(house)[0] for X, y in agents]


# %% 7 wrong: All the prices are the same
def prices(model):
    return [clone(model).fit(X_train, y_train).predict(house)[0] for _ in agents]


# %% 8 right
test_rmse = {
    "ridge": root_mean_squared_error(y_test, ridge.predict(X_test)),
    "ols": root_mean_squared_error(y_test, ols.predict(X_test)),
    "mean": np.sqrt(np.mean((y_test - y_train.mean()) ** 2)),
}

# %% 8 wrong: Use the training mean
test_rmse = {
    "mean": np.std(y_test),
    "ols": root_mean_squared_error(y_test, ols.predict(X_test)),
    "ridge": root_mean_squared_error(y_test, ridge.predict(X_test)),
}

# %% 8 wrong: Take its square root
guesses = {"mean": y_train.mean(), "ols": ols.predict(X_test), "ridge": ridge.predict(X_test)}
test_rmse = {name: np.mean((y_test - guess) ** 2) for name, guess in guesses.items()}

# %% 8 wrong: the error on `X_other`
test_rmse = {
    k: root_mean_squared_error(y_other, m.predict(X_other))
    for k, m in [("mean", DummyRegressor().fit(X_train, y_train)), ("ols", ols), ("ridge", ridge)]
}

# %% 9 right
n_sales = len(X_other)

# %% 9 wrong: still above
n_sales = 300

# %% 9 wrong: whole number
n_sales = 5000
