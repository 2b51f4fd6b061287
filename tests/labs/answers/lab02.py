"""Model-written answers to lab 2."""

# %% 1 right
folds = KFold(shuffle=True, random_state=42)

# %% 1 wrong: itself
folds = KFold(5, shuffle=True, random_state=0).split(X)

# %% 1 wrong: five folds
folds = KFold(10, shuffle=True, random_state=0)

# %% 1 wrong: does not shuffle
folds = KFold(5)

# %% 1 wrong: Without a seed
folds = KFold(5, shuffle=True)

# %% 2 right
baseline_rmse = -cross_validate(DummyRegressor(), X, y, cv=folds, scoring=RMSE)["test_score"].mean()

# %% 2 wrong: Take their mean
baseline_rmse = -cross_val_score(DummyRegressor(), X, y, cv=folds, scoring=RMSE)

# %% 2 wrong: looks like R²
baseline_rmse = -cross_val_score(DummyRegressor(), X, y, cv=folds).mean()

# %% 2 wrong: The sign is wrong
baseline_rmse = cross_val_score(DummyRegressor(), X, y, cv=folds, scoring=RMSE).mean()

# %% 2 wrong: not your folds
baseline_rmse = -cross_val_score(DummyRegressor(), X, y, cv=5, scoring=RMSE).mean()

# %% 3 right
result = cross_validate(LinearRegression(), X, y, cv=folds, scoring=RMSE, return_train_score=True)
linear_train, linear_valid = pd.DataFrame(result)[["train_score", "test_score"]].mean().abs()

# %% 3 wrong: The sign is wrong
result = cross_validate(LinearRegression(), X, y, cv=folds, scoring=RMSE, return_train_score=True)
linear_train, linear_valid = result["train_score"].mean(), result["test_score"].mean()

# %% 3 wrong: swapped
result = cross_validate(LinearRegression(), X, y, cv=folds, scoring=RMSE, return_train_score=True)
linear_valid, linear_train = -result["train_score"].mean(), -result["test_score"].mean()

# %% 3 wrong: looks like R²
result = cross_validate(LinearRegression(), X, y, cv=folds, return_train_score=True)
linear_train, linear_valid = -result["train_score"].mean(), -result["test_score"].mean()

# %% 3 wrong: one score for each fold
result = cross_validate(LinearRegression(), X, y, cv=folds, scoring=RMSE, return_train_score=True)
linear_train, linear_valid = -result["train_score"], -result["test_score"]

# %% 4 wrong: no group of its own
tree_guess = "a"

# %% 4 wrong: features were noise
tree_guess = "c"

# %% 4 wrong: its own price
tree_guess = "d"


# %% 5 right
def errors(model):
    result = cross_validate(model, X, y, cv=folds, scoring=RMSE, return_train_score=True)
    return [-np.mean(result[key]) for key in ("train_score", "test_score")]


# %% 5 wrong: Use its argument
def errors(model):
    return linear_train, linear_valid


# %% 5 wrong: not your folds
def errors(model):
    result = cross_validate(model, X, y, scoring=RMSE, return_train_score=True)
    return -result["train_score"].mean(), -result["test_score"].mean()


# %% 5 wrong: returned None
def errors(model):
    print(cross_validate(model, X, y, cv=folds, scoring=RMSE))


# %% 5 wrong: unless you pass `return_train_score=True`
def errors(model):
    result = cross_validate(model, X, y, cv=folds, scoring=RMSE)
    return -result["train_score"].mean(), -result["test_score"].mean()


# %% 6 right
pairs = [errors(DecisionTreeRegressor(max_depth=depth, random_state=0)) for depth in depths]
train_curve, valid_curve = np.transpose(pairs)

# %% 6 wrong: axis=1
train_curve = valid_curve = np.ones((len(depths), 5)).mean(axis=0)

# %% 6 wrong: The sign is wrong
pairs = [errors(DecisionTreeRegressor(max_depth=depth, random_state=0)) for depth in depths]
train_curve, valid_curve = -np.transpose(pairs)

# %% 6 wrong: swapped
pairs = [errors(DecisionTreeRegressor(max_depth=depth, random_state=0)) for depth in depths]
valid_curve, train_curve = np.transpose(pairs)

# %% 6 wrong: keep `random_state=0`
pairs = [errors(DecisionTreeRegressor(max_depth=depth, random_state=1)) for depth in depths]
train_curve, valid_curve = np.transpose(pairs)

# %% 7 right
table = pd.DataFrame({"training": train_curve, "validation": valid_curve}, index=depths)
curve_ax = table.plot(xlabel="Depth", ylabel="RMSE")

# %% 7 wrong: does not show `train_curve`
_, curve_ax = plt.subplots()
curve_ax.plot(depths, valid_curve)
curve_ax.set(xlabel="Depth", ylabel="RMSE")

# %% 7 wrong: shows positions
_, curve_ax = plt.subplots()
curve_ax.plot(train_curve)
curve_ax.plot(valid_curve)
curve_ax.set(xlabel="Depth", ylabel="RMSE")

# %% 7 wrong: labels are swapped
table = pd.DataFrame({"validation": train_curve, "training": valid_curve}, index=depths)
curve_ax = table.plot(xlabel="Depth", ylabel="RMSE")

# %% 7 right
_, curve_ax = plt.subplots()
curve_ax.plot(depths, train_curve, label="training")
curve_ax.plot(depths, valid_curve, label="not used in training")
curve_ax.set(xlabel="Depth", ylabel="RMSE")
curve_ax.legend()

# %% 8 right
best_depth = min(zip(valid_curve, depths))[1]

# %% 8 wrong: lowest *training* error
best_depth = depths[train_curve.argmin()]

# %% 8 wrong: smallest gap
best_depth = depths[np.abs(valid_curve - train_curve).argmin()]

# %% 8 wrong: a position
best_depth = valid_curve.argmin()

# %% 8 wrong: lowest RMSE itself
best_depth = valid_curve.min()

# %% 9 right
my_X = houses.select_dtypes("number").drop(columns=["price", "PID", "Order"]).fillna(0)

# %% 9 right
my_X = pd.get_dummies(houses.drop(columns=["price", "PID", "Order"])).fillna(0)

# %% 9 wrong: one row for each house
my_X = X.assign(basement=houses["Total.Bsmt.SF"]).dropna()

# %% 9 wrong: needs numbers
my_X = X.assign(place=houses["Neighborhood"])

# %% 9 wrong: missing
my_X = X.assign(basement=houses["Total.Bsmt.SF"])

# %% 9 wrong: made from the price
my_X = X.assign(per_square_foot=houses["price"] / houses["area"])

# %% 9 wrong: made from the price
my_X = pd.get_dummies(houses).fillna(0)

# %% 9 wrong: made from the price
my_X = X.assign(log_price=np.log(y))

# %% 9 wrong: Get it below 30
my_X = X.assign(month=houses["Mo.Sold"])

# %% 9 right
my_X = houses.select_dtypes("number").drop(columns="price").fillna(0)

# %% 9 right
my_X = X.assign(
    basement=houses["Total.Bsmt.SF"].fillna(0),
    good_area=X["area"] * X["Overall.Qual"],
    squared=X["area"] ** 2,
)

# %% 10 wrong: easiest houses
deliver = "a"

# %% 10 wrong: too optimistic
deliver = "b"
