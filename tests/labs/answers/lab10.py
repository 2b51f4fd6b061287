"""Model-written answers to Lab 10."""

# %% 1 right
baseline = root_mean_squared_error(y_valid, np.full(100, np.mean(y_pool)))

# %% 1 wrong: the mean of the validation patients
baseline = np.sqrt(np.mean((y_valid - y_valid.mean()) ** 2))

# %% 1 wrong: includes the validation patients
baseline = np.sqrt(np.mean((y_valid - y.mean()) ** 2))


# %% 2 right
def error_with(model, n):
    fit = clone(model).fit(X_pool[:n, :], y_pool[:n])
    return np.mean((y_valid - fit.predict(X_valid)) ** 2) ** 0.5


# %% 2 wrong: training error
def error_with(model, n):
    model.fit(X_pool[:n], y_pool[:n])
    return root_mean_squared_error(y_pool[:n], model.predict(X_pool[:n]))


# %% 2 wrong: whole pool
def error_with(model, n):
    return root_mean_squared_error(y_valid, model.fit(X_pool, y_pool).predict(X_valid))


# %% 2 wrong: always fits
def error_with(model, n):
    return root_mean_squared_error(y_valid, ols.fit(X_pool[:n], y_pool[:n]).predict(X_valid))


# %% 2 wrong: square root
def error_with(model, n):
    return np.mean((y_valid - model.fit(X_pool[:n], y_pool[:n]).predict(X_valid)) ** 2)


# %% 2 wrong: Score them all
def error_with(model, n):
    model.fit(X_pool[:n], y_pool[:n])
    return root_mean_squared_error(y_valid[:n], model.predict(X_valid[:n]))


# %% 2 wrong: holds the validation patients too
def error_with(model, n):
    model.fit(X[:n], y[:n])
    return root_mean_squared_error(y_valid, model.predict(X_valid))


# %% 3 right
ols_errors = np.array([error_with(ols, n) for n in sizes])
fig, curve_ax = plt.subplots()
curve_ax.scatter(sizes, ols_errors)
curve_ax.hlines(baseline, 0, 240)
curve_ax.set(xlabel="n", ylabel="RMSE", yscale="log")

# %% 3 wrong: against `sizes`
ols_errors = [error_with(ols, n) for n in sizes]
fig, curve_ax = plt.subplots()
curve_ax.semilogy(ols_errors)
curve_ax.set(xlabel="n", ylabel="RMSE")

# %% 3 wrong: logarithmic
ols_errors = [error_with(ols, n) for n in sizes]
fig, curve_ax = plt.subplots()
curve_ax.plot(sizes, ols_errors)
curve_ax.set(xlabel="n", ylabel="RMSE")

# %% 4 wrong: one more coefficient
worst_n = 60

# %% 4 wrong: does not remove
worst_n = 59

# %% 4 wrong: all 127
worst_n = 128

# %% 5 right
norms = [np.sum(clone(ols).fit(X_pool[:n], y_pool[:n])[-1].coef_ ** 2) ** 0.5 for n in sizes]

# %% 5 wrong: Fit again
ols.fit(X_pool, y_pool)
norms = [np.linalg.norm(ols[-1].coef_) for n in sizes]

# %% 5 wrong: squared norms
norms = [np.sum(ols.fit(X_pool[:n], y_pool[:n])[-1].coef_ ** 2) for n in sizes]

# %% 6 wrong: no coefficient is zero
reason = "B"

# %% 6 wrong: average prediction
reason = "C"

# %% 6 wrong: noise in a new patient
reason = "D"

# %% 7 right
ols_spread, ridge_spread = (many_predictions(m).std(axis=0, ddof=1)[0] for m in (ols, ridge))

# %% 7 wrong: across patients
ols_spread, ridge_spread = (many_predictions(m)[0].std() for m in (ols, ridge))

# %% 7 wrong: Take the first column
ols_spread, ridge_spread = (many_predictions(m).std() for m in (ols, ridge))

# %% 7 wrong: the variance
ols_spread, ridge_spread = (many_predictions(m)[:, 0].var() for m in (ols, ridge))

# %% 8 wrong: noisy
remainder = "A"

# %% 8 wrong: cannot know
remainder = "B"

# %% 8 wrong: adds bias
remainder = "D"

# %% 9 wrong: Pass `ridge`
ridge_errors = [error_with(ols, n) for n in sizes]
fig, both_ax = plt.subplots()

# %% 9 wrong: ols_errors
ridge_errors = [error_with(ridge, n) for n in sizes]
fig, both_ax = plt.subplots()
both_ax.semilogy(sizes, ridge_errors)
both_ax.set(xlabel="n", ylabel="RMSE")

# %% 9 wrong: labels are swapped
ridge_errors = [error_with(ridge, n) for n in sizes]
fig, both_ax = plt.subplots()
both_ax.semilogy(sizes, ols_errors, label="ridge")
both_ax.semilogy(sizes, ridge_errors, label="OLS")
both_ax.set(xlabel="Patients", ylabel="RMSE")
both_ax.legend()

# %% 10 right
plain_model = make_pipeline(SelectKBest(f_regression, k=10), LinearRegression())

# %% 10 wrong: last step
plain_model = ridge

# %% 10 wrong: near the peak
plain_model = make_pipeline(SelectKBest(f_regression, k=110), LinearRegression())

# %% 10 right
plain_model = make_pipeline(SelectKBest(f_regression, k=10), LinearRegression())
