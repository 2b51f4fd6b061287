"""Model-written answers to lab 5."""

# %% 1 right
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=1)

# %% 1 wrong: both X first
X_train, y_train, X_test, y_test = train_test_split(X, y, random_state=1)

# %% 1 wrong: a quarter
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=25, random_state=1)

# %% 1 wrong: other rows
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)

# %% 2 right
mean_rmse, linear_rmse = (
    abs(cross_val_score(model, X_train, y_train, cv=folds, scoring=RMSE).mean())
    for model in (DummyRegressor(), make_pipeline(StandardScaler(), LinearRegression()))
)

# %% 2 wrong: includes the test rows
mean_rmse = -cross_val_score(DummyRegressor(), X, y, cv=folds, scoring=RMSE).mean()
linear_rmse = -cross_val_score(LinearRegression(), X, y, cv=folds, scoring=RMSE).mean()

# %% 2 wrong: The sign is wrong
mean_rmse = cross_val_score(DummyRegressor(), X_train, y_train, cv=folds, scoring=RMSE).mean()
linear_rmse = cross_val_score(LinearRegression(), X_train, y_train, cv=folds, scoring=RMSE).mean()

# %% 3 right
narrow = GridSearchCV(cubic, {"ridge__alpha": np.logspace(0, -3, 4)}, scoring=RMSE, cv=folds)
narrow.fit(X_train, y_train)

# %% 3 wrong: uses R²
narrow = GridSearchCV(cubic, {"ridge__alpha": [1]}, cv=folds).fit(X_train, y_train)

# %% 3 wrong: same folds
narrow = GridSearchCV(cubic, {"ridge__alpha": [1]}, cv=5, scoring=RMSE).fit(X_train, y_train)

# %% 3 wrong: training rows only
narrow = GridSearchCV(cubic, {"ridge__alpha": [1]}, cv=folds, scoring=RMSE).fit(X, y)

# %% 3 wrong: not fitted
narrow = GridSearchCV(cubic, {"ridge__alpha": [1]}, cv=folds, scoring=RMSE)

# %% 4 wrong: this model's best
next_move = "a"

# %% 4 wrong: fell at every step
next_move = "b"

# %% 4 wrong: fair test
next_move = "c"

# %% 5 right
wide = GridSearchCV(cubic, {"ridge__alpha": [1000, 200, 40]}, cv=folds, scoring=RMSE)
wide.fit(X_train, y_train)

# %% 5 wrong: at an edge
wide = GridSearchCV(cubic, {"ridge__alpha": [1, 10, 100]}, cv=folds, scoring=RMSE)
wide.fit(X_train, y_train)

# %% 5 wrong: too far from it
wide = GridSearchCV(cubic, {"ridge__alpha": np.linspace(1, 1e4, 5)}, cv=folds, scoring=RMSE)
wide.fit(X_train, y_train)

# %% 5 right
grid = [{"ridge__alpha": range(10, 600, 50)}]
wide = GridSearchCV(cubic, grid, cv=folds, scoring=RMSE).fit(X_train, y_train)

# %% 6 right
options = {"param_name": "ridge__alpha", "param_range": alphas, "cv": folds, "scoring": RMSE}
curves = -np.mean(validation_curve(cubic, X_train, y_train, **options), axis=2)
table = pd.DataFrame(curves.T, alphas, ["train", "valid"])
curve_ax = table.plot(logx=True, xlabel="alpha", ylabel="RMSE")

# %% 6 wrong: upside down
options = {"param_name": "ridge__alpha", "param_range": alphas, "cv": folds, "scoring": RMSE}
curves = np.mean(validation_curve(cubic, X_train, y_train, **options), axis=2)
curve_ax = pd.DataFrame(curves.T, alphas).plot(logx=True, xlabel="alpha", ylabel="RMSE")

# %% 6 wrong: Average over the folds
options = {"param_name": "ridge__alpha", "param_range": alphas, "cv": folds, "scoring": RMSE}
_, valid = validation_curve(cubic, X_train, y_train, **options)
curve_ax = pd.DataFrame(-valid, alphas).plot(logx=True, xlabel="alpha", ylabel="RMSE")

# %% 6 wrong: labels are swapped
valid, train = validation_curve(
    cubic, X_train, y_train, param_name="ridge__alpha", param_range=alphas, cv=folds, scoring=RMSE
)
curves = pd.DataFrame({"Training": -train.mean(1), "Validation": -valid.mean(1)}, alphas)
curve_ax = curves.plot(logx=True, xlabel="alpha", ylabel="RMSE")

# %% 6 wrong: labels are swapped
train, valid = validation_curve(
    cubic, X_train, y_train, param_name="ridge__alpha", param_range=alphas, cv=folds, scoring=RMSE
)
_, curve_ax = plt.subplots()
curve_ax.plot(alphas, -train.mean(1))
curve_ax.plot(alphas, -valid.mean(1))
curve_ax.set(xscale="log", xlabel="alpha", ylabel="RMSE")
curve_ax.legend(["validation", "training"])

# %% 7 right
grid = {"ridge__alpha": list(alphas), "polynomialfeatures__degree": range(1, 4)}
both = GridSearchCV(cubic, grid, cv=folds, scoring=RMSE).fit(X_train, y_train)

# %% 7 wrong: both keys in one dict
grid = [{"ridge__alpha": alphas}, {"polynomialfeatures__degree": [1, 2, 3]}]
both = GridSearchCV(cubic, grid, cv=folds, scoring=RMSE).fit(X_train, y_train)

# %% 7 wrong: no key for the degree
both = GridSearchCV(cubic, {"ridge__alpha": alphas}, cv=folds, scoring=RMSE).fit(X_train, y_train)

# %% 7 wrong: the degrees [1, 2]
both = GridSearchCV(
    cubic,
    {"polynomialfeatures__degree": range(1, 3), "ridge__alpha": alphas},
    cv=folds,
    scoring=RMSE,
).fit(X_train, y_train)


# %% 8 right
def improve(X):
    X = X.copy()
    X["root"] = np.sqrt(X.age)
    return X


# %% 8 wrong: The score to beat
def improve(X):
    return X.assign(weeks=X["age"] / 7)


# %% 8 wrong: strength is unknown
def improve(X):
    return X.assign(centred=np.log(X["age"]) - np.log(X["age"]).mean())


# %% 8 wrong: strength is unknown
def improve(X):
    return X.assign(strength=y_train)


# %% 8 wrong: at most one more column
def improve(X):
    return X.join(X**2, rsuffix="2")


# %% 8 wrong: changes the table that it is given
def improve(X):
    X["log_age"] = np.log(X["age"])
    return X


# %% 8 wrong: clearly curved
def improve(X):
    return X.assign(ratio=X.water / X.cement)


# %% 9 right
final = clone(both).fit(improve(X_train), y_train)
test_rmse = -final.score(improve(X_test), y_test)

# %% 9 wrong: That is the validation error
final = clone(both).fit(improve(X_train), y_train)
test_rmse = -final.best_score_

# %% 9 wrong: has your new feature
final, test_rmse = both, -both.score(X_test, y_test)
