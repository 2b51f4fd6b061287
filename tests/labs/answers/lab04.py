"""Model-written answers to lab 4."""

# %% 1 right
lasso = make_pipeline(StandardScaler(), Lasso(max_iter=10**6)).fit(X_train.values, y_train)

# %% 1 wrong: has no scaler
lasso = Lasso(alpha=1).fit(X_train, y_train)

# %% 1 wrong: stopped too early
lasso = make_pipeline(StandardScaler(), Lasso(alpha=1)).fit(X_train, y_train)

# %% 1 wrong: not fitted
lasso = make_pipeline(StandardScaler(), Lasso(alpha=1, max_iter=100_000))

# %% 2 right
kept = X_train.columns[np.abs(lasso[-1].coef_) > 1e-9][::-1]

# %% 2 wrong: missed the negative
kept = list(X_train.columns[lasso[-1].coef_ > 0])

# %% 2 wrong: that it dropped
kept = list(X_train.columns[lasso[-1].coef_ == 0])

# %% 2 wrong: positions
kept = np.flatnonzero(lasso[-1].coef_)

# %% 2 right
kept = X_train.columns[lasso[-1].coef_ != 0]

# %% 3 wrong: but not `y`
after_rescaling = "a"

# %% 3 wrong: RSS shrinks even more
after_rescaling = "c"

# %% 4 right
Z = StandardScaler().fit_transform(X_train)
n_kept = np.array([sum(Lasso(a, max_iter=100_000).fit(Z, y_train).coef_ != 0) for a in alphas])

# %% 4 wrong: leave out the scaler
n_kept = [sum(Lasso(a).fit(X_train, y_train).coef_ != 0) for a in alphas[:5]] + [0] * 4

# %% 4 wrong: counted the zeros
Z = StandardScaler().fit_transform(X_train)
n_kept = [sum(Lasso(a, max_iter=100_000).fit(Z, y_train).coef_ == 0) for a in alphas]

# %% 4 wrong: Pass each `alpha`
n_kept = [np.count_nonzero(lasso[-1].coef_) for alpha in alphas]

# %% 4 wrong: A negative coefficient
models = [make_pipeline(StandardScaler(), Lasso(alpha, max_iter=100_000)) for alpha in alphas]
n_kept = [(model.fit(X_train, y_train)[-1].coef_ > 0).sum() for model in models]

# %% 5 right
models = [make_pipeline(StandardScaler(), Lasso(a, max_iter=100_000, tol=1e-6)) for a in alphas]
scores = [cross_val_score(m, X_train, y_train, cv=folds, scoring=RMSE) for m in models]
cv_errors = -np.mean(scores, axis=1)

# %% 5 wrong: The sign is wrong
models = [make_pipeline(StandardScaler(), Lasso(a)) for a in alphas]
cv_errors = [cross_val_score(m, X_train, y_train, cv=folds, scoring=RMSE).mean() for m in models]

# %% 5 wrong: looks like R²
models = [make_pipeline(StandardScaler(), Lasso(a)) for a in alphas]
cv_errors = [-cross_val_score(m, X_train, y_train, cv=folds).mean() for m in models]

# %% 5 wrong: on our folds
models = [make_pipeline(StandardScaler(), Lasso(a)) for a in alphas]
cv_errors = [-cross_val_score(m, X_train, y_train, scoring=RMSE).mean() for m in models]

# %% 5 wrong: All the errors are equal
cv_errors = [-cross_val_score(lasso, X_train, y_train, cv=folds, scoring=RMSE).mean()] * 9

# %% 5 wrong: mean over the five folds
cv_errors = [-cross_val_score(lasso, X_train, y_train, cv=folds, scoring=RMSE)] * 9

# %% 6 right
_, cost_ax = plt.subplots()
cost_ax.scatter(n_kept, cv_errors)
cost_ax.set(xlabel="sensors", ylabel="RMSE")

# %% 6 wrong: against α
_, cost_ax = plt.subplots()
cost_ax.semilogx(alphas, cv_errors)
cost_ax.set(xlabel="alpha", ylabel="RMSE")

# %% 7 wrong: another grid
tuned = make_pipeline(StandardScaler(), LassoCV(alphas=alphas, cv=folds)).fit(X_train, y_train)

# %% 7 wrong: not shuffled
tuned = make_pipeline(StandardScaler(), LassoCV(alphas=wider_alphas)).fit(X_train, y_train)

# %% 7 wrong: not shuffled
search = LassoCV(alphas=wider_alphas, cv=5, max_iter=100_000)
tuned = make_pipeline(StandardScaler(), search).fit(X_train, y_train)

# %% 8 right
sensors = ("857 nm", "923 nm", "939 nm", "1035 nm")

# %% 8 wrong: costs too much
sensors = list(X_train.columns[tuned[-1].coef_ != 0])

# %% 8 wrong: not good enough
sensors = ["851 nm", "853 nm"]

# %% 8 wrong: column names
sensors = [923, 939]

# %% 8 right
sensors = pd.Series(abs(tuned[-1].coef_), X.columns).nlargest(4).index

# %% 8 wrong: spread them out
sensors = kept

# %% 8 wrong: spread them out
sensors = list(X_train.corrwith(y_train).abs().nlargest(4).index)

# %% 8 wrong: afford more sensors
sensors = ["851 nm"]

# %% 9 right
cheap = make_pipeline(StandardScaler(), LinearRegression()).fit(X_train[sensors], y_train)
cheap_rmse = np.sqrt(np.mean((y_test - cheap.predict(X_test[sensors])) ** 2))
tuned_rmse = np.sqrt(np.mean((y_test - tuned.predict(X_test)) ** 2))

# %% 9 wrong: training error
cheap = LinearRegression().fit(X_train[sensors], y_train)
cheap_rmse, tuned_rmse = root_mean_squared_error(y_train, cheap.predict(X_train[sensors])), 2

# %% 9 wrong: a fit to the held-out rows
cheap = LinearRegression().fit(X_test[sensors], y_test)
cheap_rmse, tuned_rmse = root_mean_squared_error(y_test, cheap.predict(X_test[sensors])), 2

# %% 9 wrong: is R²
fit = LinearRegression().fit(X_train[sensors], y_train)
cheap_rmse = fit.score(X_test[sensors], y_test)
tuned_rmse = tuned.score(X_test, y_test)
