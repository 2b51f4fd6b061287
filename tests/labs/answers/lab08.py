"""Model-written answers to lab 8."""

# %% 1 right
cvs = [KFold(5, shuffle=True, random_state=seed) for seed in range(10)]
runs = [cross_val_score(LinearRegression(), X[everything], y, cv=cv, scoring=RMSE) for cv in cvs]
seed_scores = -np.mean(runs, axis=1)

# %% 1 wrong: one number for each seed
seed_scores = [-cross_val_score(LinearRegression(), X[everything], y, scoring=RMSE)] * 10

# %% 1 wrong: All ten are equal
seed_scores = [-cross_val_score(LinearRegression(), X[everything], y, scoring=RMSE).mean()] * 10

# %% 1 wrong: The sign is wrong
cvs = [KFold(5, shuffle=True, random_state=seed) for seed in range(10)]
runs = [cross_val_score(LinearRegression(), X[everything], y, cv=cv, scoring=RMSE) for cv in cvs]
seed_scores = np.mean(runs, axis=1)

# %% 2 right
repeated = RepeatedKFold(random_state=0)
full_scores = abs(cross_val_score(LinearRegression(), X[everything], y, cv=repeated, scoring=RMSE))

# %% 2 wrong: five folds and ten repeats
repeated = RepeatedKFold(n_splits=10, n_repeats=5, random_state=0)
full_scores = -cross_val_score(LinearRegression(), X[everything], y, cv=repeated, scoring=RMSE)

# %% 2 wrong: Without a seed
repeated = RepeatedKFold(n_splits=5, n_repeats=10)
full_scores = -cross_val_score(LinearRegression(), X[everything], y, cv=repeated, scoring=RMSE)

# %% 2 wrong: Do not average yet
repeated = RepeatedKFold(random_state=0)
scores = cross_val_score(LinearRegression(), X[everything], y, cv=repeated, scoring=RMSE)
full_scores = -scores.mean()

# %% 2 wrong: The sign is wrong
repeated = RepeatedKFold(random_state=0)
full_scores = cross_val_score(LinearRegression(), X[everything], y, cv=repeated, scoring=RMSE)

# %% 2 wrong: the 100 markers too
repeated = RepeatedKFold(random_state=0)
full_scores = -cross_val_score(LinearRegression(), X, y, cv=repeated, scoring=RMSE)

# %% 2 wrong: Pass `cv=repeated`
repeated = RepeatedKFold(random_state=0)
full_scores = -cross_val_score(LinearRegression(), X[everything], y, cv=5, scoring=RMSE)

# %% 2 wrong: looks like R²
repeated = RepeatedKFold(random_state=0)
full_scores = -cross_val_score(LinearRegression(), X[everything], y, cv=repeated)

# %% 3 right
clinic_scores = -cross_val_score(LinearRegression(), X[clinic], y, cv=repeated, scoring=RMSE)
blood_gain = [old - new for old, new in zip(clinic_scores, full_scores)]

# %% 3 wrong: other way round
clinic_scores = -cross_val_score(LinearRegression(), X[clinic], y, cv=repeated, scoring=RMSE)
blood_gain = full_scores - clinic_scores

# %% 3 wrong: Do not average yet
clinic_scores = -cross_val_score(LinearRegression(), X[clinic], y, cv=repeated, scoring=RMSE)
blood_gain = clinic_scores.mean() - full_scores.mean()

# %% 3 wrong: Keep the signs
clinic_scores = -cross_val_score(LinearRegression(), X[clinic], y, cv=repeated, scoring=RMSE)
blood_gain = abs(full_scores - clinic_scores)

# %% 4 right
_, pair_ax = plt.subplots()
pair_ax.plot(clinic_scores, full_scores, "o")
pair_ax.set(xlabel="Clinic", ylabel="Everything")

# %% 4 wrong: swapped
_, pair_ax = plt.subplots()
pair_ax.scatter(full_scores, clinic_scores)
pair_ax.set(xlabel="Everything", ylabel="Clinic")

# %% 4 wrong: one dot for each fold
_, pair_ax = plt.subplots()
pair_ax.plot(blood_gain, "o")
pair_ax.set(xlabel="Fold", ylabel="Gain")

# %% 4 wrong: do not join them
_, pair_ax = plt.subplots()
pair_ax.plot(clinic_scores, full_scores)
pair_ax.set(xlabel="Clinic", ylabel="Everything")

# %% 4 right
_, pair_ax = plt.subplots()
pair_ax.axline((60, 60), slope=1)
w = np.array(blood_gain) > 0
for m in (w, ~w):
    pair_ax.scatter(clinic_scores[m], full_scores[m])
pair_ax.set(xlabel="clinic", ylabel="with blood")

# %% 4 wrong: at the wrong height
_, pair_ax = plt.subplots()
pair_ax.scatter(clinic_scores, blood_gain)
pair_ax.set(xlabel="clinic", ylabel="full")


# %% 5 right
def corrected_se(gains, k):
    variance = pd.Series(gains).var()
    return (variance / len(gains) + variance / (k - 1)) ** 0.5


# %% 5 wrong: the usual SE
def corrected_se(gains, k):
    return gains.std(ddof=1) / np.sqrt(len(gains))


# %% 5 wrong: ddof=1
def corrected_se(gains, k):
    return gains.std() * np.sqrt(1 / len(gains) + 1 / (k - 1))


# %% 5 wrong: second fraction
def corrected_se(gains, k):
    return gains.std(ddof=1) * np.sqrt(1 / len(gains) + 1 / k)


# %% 5 wrong: Use the argument
def corrected_se(gains, k):
    return gains.std(ddof=1) * np.sqrt(1 / len(gains) + 1 / 4)


# %% 5 wrong: not always 50
def corrected_se(gains, k):
    return gains.std(ddof=1) * np.sqrt(1 / 50 + 1 / (k - 1))


# %% 5 wrong: brackets around
def corrected_se(gains, k):
    return gains.std(ddof=1) * np.sqrt(1 / len(gains) + 1 / k - 1)


# %% 5 wrong: SD of the argument
def corrected_se(gains, k):
    return blood_gain.std(ddof=1) * np.sqrt(1 / len(gains) + 1 / (k - 1))


# %% 6 right
ridge_gain = full_scores + cross_val_score(ridge, X[everything], y, cv=repeated, scoring=RMSE)
ridge_margin = 2 * ridge_gain.std(ddof=1) * np.sqrt(0.27)

# %% 6 wrong: other way round
ridge_gain = -cross_val_score(ridge, X[everything], y, cv=repeated, scoring=RMSE) - full_scores
ridge_margin = 2 * corrected_se(ridge_gain, 5)

# %% 6 wrong: The margin is two
ridge_gain = full_scores + cross_val_score(ridge, X[everything], y, cv=repeated, scoring=RMSE)
ridge_margin = corrected_se(ridge_gain, 5)

# %% 6 wrong: 5, not 50
ridge_gain = full_scores + cross_val_score(ridge, X[everything], y, cv=repeated, scoring=RMSE)
ridge_margin = 2 * corrected_se(ridge_gain, 50)

# %% 6 wrong: the number of repeats
ridge_gain = full_scores + cross_val_score(ridge, X[everything], y, cv=repeated, scoring=RMSE)
ridge_margin = 2 * corrected_se(ridge_gain, 10)

# %% 7 wrong: independent samples
ridge_verdict = "a"

# %% 7 wrong: real gains too
ridge_verdict = "c"

# %% 7 wrong: more patients
ridge_verdict = "d"

# %% 8 right
best_markers = marker_rmse.sort_values().index[:5][::-1]
wider = X[[*best_markers, *everything]]
marker_gain = full_scores + cross_val_score(LinearRegression(), wider, y, cv=repeated, scoring=RMSE)

# %% 8 wrong: Take the `.index`
best_markers, marker_gain = marker_rmse.nsmallest(5), blood_gain

# %% 8 wrong: Lower is better
best_markers, marker_gain = list(marker_rmse.nlargest(5).index), blood_gain

# %% 8 wrong: together with
best_markers = list(marker_rmse.nsmallest(5).index)
alone = X[best_markers]
marker_gain = full_scores + cross_val_score(LinearRegression(), alone, y, cv=repeated, scoring=RMSE)

# %% 8 wrong: has changed `everything`
best_markers = list(marker_rmse.nsmallest(5).index)
everything += best_markers
wider = X[everything]
marker_gain = full_scores + cross_val_score(LinearRegression(), wider, y, cv=repeated, scoring=RMSE)

# %% 9 right
cheap = ["sex", "bmi", "bp", "s5"]

# %% 9 wrong: no markers
cheap = ["bmi", *best_markers[:2]]

# %% 9 wrong: four at most
cheap = [*clinic, "s5"]

# %% 9 wrong: less than 1.5
cheap = clinic

# %% 9 right
cheap = X[everything].corrwith(y).abs().nlargest(4).index

# %% 9 wrong: is 1.50
cheap = list(
    pd.Series(LinearRegression().fit(X[everything], y).coef_, everything).abs().nlargest(4).index
)

# %% 10 right
lists = {"cheap": cheap, "clinic": clinic, "everything": everything}
lists["markers"] = best_markers + everything
test_rmse = pd.Series(
    {
        name: root_mean_squared_error(y_test, LinearRegression().fit(X[c], y).predict(X_test[c]))
        for name, c in lists.items()
    }
)

# %% 10 wrong: fitted to the test patients
lists = {"cheap": cheap, "clinic": clinic, "everything": everything}
test_rmse = {}
for name, c in (lists | {"markers": everything + best_markers}).items():
    model = LinearRegression().fit(X_test[c], y_test)
    test_rmse[name] = root_mean_squared_error(y_test, model.predict(X_test[c]))

# %% 10 wrong: training errors
lists = {"cheap": cheap, "clinic": clinic, "everything": everything}
test_rmse = {}
for name, c in (lists | {"markers": everything + best_markers}).items():
    test_rmse[name] = root_mean_squared_error(y, LinearRegression().fit(X[c], y).predict(X[c]))

# %% 10 wrong: only the columns that the step names
error = root_mean_squared_error(y_test, LinearRegression().fit(X, y).predict(X_test))
test_rmse = dict.fromkeys(["clinic", "everything", "markers", "cheap"], error)
