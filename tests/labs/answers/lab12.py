"""Model-written answers to lab 12."""

# %% 1 right
too_late = ("assigned_room_type", "booking_changes")

# %% 1 wrong: filled in after booking
too_late = ["assigned_room_type"]

# %% 1 wrong: known in time
too_late = ["assigned_room_type", "booking_changes", "previous_cancellations"]

# %% 1 wrong: Use names from the table
too_late = [2, 4]

# %% 2 right
past = bookings.query("arrival_date <= '2017-06-30'")
future = bookings.drop(past.index)
X = past[features].sample(3000, random_state=0)
y = past.loc[X.index, "price"]

# %% 2 wrong: Check the boundary
past = bookings[bookings["arrival_date"] < "2017-07-01"]
future = bookings[bookings["arrival_date"] > "2017-07-01"]
X, y = past[features], past["price"]

# %% 2 wrong: in both tables
past = bookings[bookings["arrival_date"] <= "2017-07-01"]
future = bookings[bookings["arrival_date"] >= "2017-07-01"]
X, y = past[features], past["price"]

# %% 2 wrong: should arrive before
past = bookings[bookings["arrival_date"] >= "2017-07-01"]
future = bookings.drop(past.index)
X, y = past[features], past["price"]

# %% 2 wrong: as 7 January
past = bookings[bookings["arrival_date"] < "01-07-2017"]
future = bookings.drop(past.index)
X, y = past[features], past["price"]


# %% 3 right
def cv_rmse(model):
    scores = cross_val_score(model, X, y, cv=folds, scoring="neg_mean_squared_error")
    return np.sqrt(-scores).mean()


# %% 3 wrong: The sign is wrong
def cv_rmse(model):
    return cross_val_score(model, X, y, cv=folds, scoring=RMSE).mean()


# %% 3 wrong: the default score, R²
def cv_rmse(model):
    return -cross_val_score(model, X, y, cv=folds).mean()


# %% 3 wrong: that is passed in
def cv_rmse(model):
    return -cross_val_score(DummyRegressor(), X, y, cv=folds, scoring=RMSE).mean()


# %% 4 right
season_ax = X.assign(price=y).plot.scatter("day", "price")

# %% 4 wrong: swapped
season_ax = X.assign(price=y).plot.scatter("price", "day")

# %% 4 wrong: every booking
season_ax = bookings.plot.scatter("day", "price")

# %% 5 right
encoder = OneHotEncoder(handle_unknown="infrequent_if_exist", min_frequency=5, sparse_output=False)
prepare = ColumnTransformer([("words", encoder, categories)], remainder=StandardScaler())

# %% 5 wrong: A new country stops it
prepare = ColumnTransformer([("words", OneHotEncoder(), categories)], remainder=StandardScaler())

# %% 5 wrong: `day` does not come out standardized
encoder = OneHotEncoder(handle_unknown="ignore")
prepare = ColumnTransformer([("n", StandardScaler(), numbers), ("words", encoder, categories)])

# %% 5 wrong: a 0/1 column for each category
from sklearn.preprocessing import OrdinalEncoder

encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
prepare = ColumnTransformer([("words", encoder, categories)], remainder=StandardScaler())

# %% 5 wrong: Add its brackets
prepare = ColumnTransformer([("season", StandardScaler, ["day"])])

# %% 6 right
from sklearn.base import clone

spline = SplineTransformer(n_knots=12, extrapolation="periodic")
curved_model = make_pipeline(clone(prepare).set_params(season=spline), Ridge())

# %% 6 wrong: This cannot predict
curved_model = prepare.set_params(season=SplineTransformer(n_knots=12))

# %% 6 wrong: with `n_knots=12`
curved_model = make_pipeline(prepare.set_params(season=SplineTransformer()), Ridge())

# %% 6 wrong: are the other columns still there
only_day = ColumnTransformer([("season", SplineTransformer(n_knots=12), ["day"])])
curved_model = make_pipeline(only_day, Ridge())

# %% 6 wrong: a *list* of columns
only_day = ColumnTransformer([("season", SplineTransformer(n_knots=12), "day")])
curved_model = make_pipeline(only_day, Ridge())

# %% 7 right
grid = {"columntransformer__season__n_knots": [4, 50, 200], "ridge__alpha": [0.01, 1, 100]}
search = RandomizedSearchCV(curved_model, grid, n_iter=9, cv=folds, scoring=RMSE).fit(X, y)

# %% 7 wrong: has not run
search = GridSearchCV(curved_model, {"ridge__alpha": [0.01, 1, 100]})

# %% 7 wrong: values of `n_knots`
search = GridSearchCV(curved_model, {"ridge__alpha": [0.01, 1, 100]}, cv=folds).fit(X, y)

# %% 7 wrong: These scores are R²
grid = {"columntransformer__season__n_knots": [4, 50, 200], "ridge__alpha": [0.01, 1, 100]}
search = GridSearchCV(curved_model, grid, cv=folds).fit(X, y)

# %% 7 wrong: Use `cv=folds`
grid = {"columntransformer__season__n_knots": [4, 50, 200], "ridge__alpha": [0.01, 1, 100]}
search = GridSearchCV(curved_model, grid, cv=2, scoring=RMSE).fit(X, y)

# %% 8 wrong: It acts on every coefficient
why_little_gain = "a"

# %% 8 wrong: works on any target
why_little_gain = "c"

# %% 9 right
from sklearn.ensemble import GradientBoostingRegressor

challenger = make_pipeline(prepare, GradientBoostingRegressor(max_depth=6, random_state=0))

# %% 9 wrong: the goal is
challenger = search.best_estimator_

# %% 9 wrong: the goal is
challenger = HistGradientBoostingRegressor(categorical_features=categories, max_iter=10)

# %% 9 right
prepare.set_params(categories__sparse_output=False)
challenger = make_pipeline(prepare, HistGradientBoostingRegressor())

# %% 9 wrong: cannot read text
challenger = HistGradientBoostingRegressor()

# %% 9 wrong: `sparse_output=False`
challenger = make_pipeline(prepare, HistGradientBoostingRegressor())

# %% 10 right
misses = future["price"] - challenger.fit(X, y).predict(future[features])
test_rmse, mean_miss = np.sqrt(np.mean(misses**2)), np.mean(misses)

# %% 10 wrong: The sign of `mean_miss`
misses = challenger.fit(X, y).predict(future[features]) - future["price"]
test_rmse, mean_miss = np.sqrt(np.mean(misses**2)), np.mean(misses)

# %% 10 wrong: Fit on `X` and `y` only
challenger.fit(future[features], future["price"])
misses = future["price"] - challenger.predict(future[features])
test_rmse, mean_miss = np.sqrt(np.mean(misses**2)), np.mean(misses)

# %% 10 wrong: the square root
misses = future["price"] - challenger.fit(X, y).predict(future[features])
test_rmse, mean_miss = np.mean(misses**2), np.mean(misses)

# %% 10 wrong: keep the sign
misses = future["price"] - challenger.fit(X, y).predict(future[features])
test_rmse, mean_miss = np.sqrt(np.mean(misses**2)), np.mean(np.abs(misses))

# %% 10 wrong: error of the ridge search
misses = future["price"] - search.predict(future[features])
test_rmse, mean_miss = np.sqrt(np.mean(misses**2)), np.mean(misses)

# %% 11 wrong: another job
report = "a"

# %% 11 wrong: becomes a validation set
report = "b"
