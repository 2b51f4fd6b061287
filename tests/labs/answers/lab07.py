"""Model-written answers to Lab 7."""

# %% 1 right
from sklearn.model_selection import cross_val_predict

claimed = (price - cross_val_predict(their_model, their_X, price, cv=shuffled)).abs().mean()

# %% 1 wrong: The sign is wrong
claimed = cross_val_score(their_model, their_X, price, cv=shuffled, scoring=MAE).mean()

# %% 1 wrong: R²
claimed = cross_val_score(their_model, their_X, price, cv=shuffled).mean()

# %% 1 wrong: default folds
claimed = -cross_val_score(their_model, their_X, price, cv=5, scoring=MAE).mean()

# %% 1 wrong: is the RMSE, and the step asks for the mean absolute error
claimed = -cross_val_score(
    their_model, their_X, price, cv=shuffled, scoring="neg_root_mean_squared_error"
).mean()

# %% 2 right
nonsense = price.sample(frac=1, random_state=0).set_axis(price.index)
again = add_similar(their_X, nonsense)
nonsense_error = -cross_val_score(their_model, again, nonsense, cv=shuffled, scoring=MAE).mean()

# %% 2 wrong: only the last step
nonsense = price.sample(frac=1, random_state=0).set_axis(price.index)
nonsense_error = -cross_val_score(their_model, their_X, nonsense, cv=shuffled, scoring=MAE).mean()

# %% 3 wrong: inside the pipeline
cause = "A"

# %% 3 wrong: too small
cause = "B"

# %% 3 wrong: earlier records
cause = "C"

# %% 4 right
model = make_model(["historical_adr", "children", "adults", "lead_time"])
shuffled_error = -cross_val_score(model, their_X, price, cv=shuffled, scoring=MAE).mean()

# %% 4 wrong: still uses
model, shuffled_error = their_model, claimed

# %% 4 wrong: Keep every column
model = make_model(["lead_time", "adults", "children"])
shuffled_error = -cross_val_score(model, X, price, cv=shuffled, scoring=MAE).mean()

# %% 5 right
by_agent = GroupKFold()
splits = by_agent.split(X, groups=bookings["agent"])
agent_error = -cross_val_score(model, X, price, cv=splits, scoring=MAE).mean()

# %% 5 wrong: cv=by_agent
by_agent = GroupKFold(5)
agent_error = -cross_val_score(model, X, price, cv=shuffled, groups=X["agent"], scoring=MAE).mean()

# %% 5 wrong: a plain number
by_agent = 5
agent_error = -cross_val_score(model, X, price, cv=5, groups=X["agent"], scoring=MAE).mean()

# %% 5 right
by_agent = GroupKFold(5, shuffle=True, random_state=146)
agent_error = -cross_val_score(model, X, price, cv=by_agent, groups=X.agent, scoring=MAE).mean()

# %% 5 wrong: random_state
by_agent, agent_error = GroupKFold(5, shuffle=True), 20

# %% 5 wrong: five folds
by_agent, agent_error = GroupKFold(10), 20

# %% 5 wrong: groups are `market_segment`
by_agent = GroupKFold(5)
agent_error = -cross_val_score(
    model, X, price, cv=by_agent, groups=X["market_segment"], scoring=MAE
).mean()

# %% 6 right
forward = TimeSeriesSplit()
forward_errors = [-score for score in cross_val_score(model, X, price, cv=forward, scoring=MAE)]

# %% 6 wrong: never trains on the future
forward = KFold(5)
forward_errors = -cross_val_score(model, X, price, cv=forward, scoring=MAE)

# %% 6 wrong: not their mean
forward = TimeSeriesSplit(5)
forward_errors = -cross_val_score(model, X, price, cv=forward, scoring=MAE).mean()

# %% 6 wrong: default sizes
forward = TimeSeriesSplit(5, test_size=70)
forward_errors = -cross_val_score(model, X, price, cv=forward, scoring=MAE)

# %% 7 right
from sklearn.metrics import mean_absolute_error

baseline_errors = np.array(
    [mean_absolute_error(price[v], X["historical_adr"][v]) for _, v in forward.split(X)]
)

# %% 7 wrong: training rows
baseline_errors = [abs(price - X["historical_adr"]).iloc[t].mean() for t, _ in forward.split(X)]

# %% 7 wrong: cancel
baseline_errors = [(price - X["historical_adr"]).iloc[v].mean() for _, v in forward.split(X)]

# %% 7 wrong: guesses the mean price
baseline_errors = -cross_val_score(DummyRegressor(), X, price, cv=forward, scoring=MAE)

# %% 8 right
fig, error_ax = plt.subplots()
error_ax.bar(np.arange(5) - 0.2, forward_errors, 0.4, label="model")
error_ax.bar(np.arange(5) + 0.2, baseline_errors, 0.4, label="baseline")
error_ax.axhline(claimed)
error_ax.set(xlabel="Fold", ylabel="Error")
fig.legend()

# %% 8 wrong: baseline_errors
fig, error_ax = plt.subplots()
error_ax.plot(forward_errors)
error_ax.set(xlabel="Fold", ylabel="Error")

# %% 8 wrong: Add a legend
fig, error_ax = plt.subplots()
error_ax.plot(forward_errors)
error_ax.plot(baseline_errors)
error_ax.axhline(claimed)
error_ax.set(xlabel="Fold", ylabel="Error")

# %% 8 wrong: labels are swapped
_, error_ax = plt.subplots()
error_ax.plot(forward_errors)
error_ax.plot(baseline_errors)
error_ax.axhline(claimed)
error_ax.set(xlabel="Fold", ylabel="Error")
error_ax.legend(["baseline", "model"])

# %% 9 wrong: on the future
report = "A"

# %% 9 wrong: the last split
report = "C"

# %% 9 wrong: three different questions
report = "D"

# %% 10 right
prepare = make_column_transformer(
    (FunctionTransformer(np.log), ["historical_adr"]),
    (StandardScaler(), ["adults", "children"]),
    (OneHotEncoder(handle_unknown="ignore"), ["reserved_room_type", "meal", "market_segment"]),
)
better_model = make_pipeline(
    prepare, TransformedTargetRegressor(Ridge(), func=np.log, inverse_func=np.exp)
)

# %% 10 wrong: must be at most
better_model = make_model(numbers).set_params(ridge__alpha=100)

# %% 10 wrong: the log of `historical_adr` too
better_model = TransformedTargetRegressor(model, func=np.log, inverse_func=np.exp)
