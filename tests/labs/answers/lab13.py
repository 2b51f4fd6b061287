"""Model-written answers to Lab 13."""

# %% 1 right
p_hat = 1 - cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 0]

# %% 1 wrong: Keep one column
p_hat = cross_val_predict(model, X, y, cv=folds, method="predict_proba")

# %% 1 wrong: Spam is column 1
p_hat = cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 0]

# %% 1 wrong: decisions
p_hat = cross_val_predict(model, X, y, cv=folds, method="predict")

# %% 1 wrong: saw these emails
p_hat = model.fit(X, y).predict_proba(X)[:, 1]

# %% 1 wrong: one email's row
p_hat = cross_val_predict(model, X, y, cv=folds, method="predict_proba")[1]

# %% 1 wrong: log-odds
p_hat = cross_val_predict(model, X, y, cv=folds, method="decision_function")

# %% 2 right
precision, recall = round(precision_score(y, p_hat > 0.5), 2), recall_score(y, p_hat > 0.5)

# %% 2 wrong: exchanged
precision, recall = precision_score(p_hat > 0.5, y), recall_score(p_hat > 0.5, y)

# %% 2 wrong: per cent
precision, recall = 100 * precision_score(y, p_hat > 0.5), 100 * recall_score(y, p_hat > 0.5)

# %% 2 wrong: of the good emails
(tn, fp), (fn, tp) = confusion_matrix(y, p_hat > 0.5)
precision, recall = tn / (tn + fn), tn / (tn + fp)

# %% 2 wrong: all the emails
(tn, fp), (fn, tp) = confusion_matrix(y, p_hat > 0.5)
precision, recall = tp / (tp + fp), tp / len(y)

# %% 2 wrong: brackets
(tn, fp), (fn, tp) = confusion_matrix(y, p_hat > 0.5)
precision, recall = tp / tp + fp, tp / tp + fn

# %% 2 wrong: starts from the top left
flagged = p_hat > 0.5
tp, fp, fn, tn = confusion_matrix(y, flagged).ravel()
precision = tp / (tp + fp)
recall = tp / (tp + fn)

# %% 3 right
from sklearn.calibration import CalibrationDisplay

calibration_ax = CalibrationDisplay.from_predictions(y, p_hat, n_bins=8, strategy="quantile").ax_

# %% 3 wrong: axes are exchanged
fig, calibration_ax = plt.subplots()
calibration_ax.plot(*calibration_curve(y, p_hat, n_bins=8, strategy="quantile"))
calibration_ax.set(xlabel="Predicted", ylabel="Observed")

# %% 3 wrong: eight groups
fig, calibration_ax = plt.subplots()
calibration_ax.plot(*calibration_curve(y, p_hat, n_bins=5)[::-1])
calibration_ax.set(xlabel="Predicted", ylabel="Observed")

# %% 3 wrong: diagonal
fig, calibration_ax = plt.subplots()
calibration_ax.plot(*calibration_curve(y, p_hat, n_bins=8, strategy="quantile")[::-1])
calibration_ax.set(xlabel="Predicted", ylabel="Observed")

# %% 3 wrong: diagonal
_, calibration_ax = plt.subplots()
share, mean = calibration_curve(y, p_hat, n_bins=8, strategy="quantile")
calibration_ax.plot(mean, share)
calibration_ax.scatter(mean, share)
calibration_ax.set(xlabel="Predicted", ylabel="Share")

# %% 4 right
threshold = 0.17

# %% 4 wrong: exchanged
threshold = 5 / 6

# %% 4 wrong: the base rate
threshold = 1 / 11

# %% 4 wrong: between 0 and 1
threshold = 16.7

# %% 4 wrong: odds
threshold = 0.2

# %% 4 wrong: cost the same
threshold = 0.5


# %% 5 right
def seconds(truth, warned):
    (_, fp), (fn, _) = confusion_matrix(truth, warned)
    return (fp + 5 * fn) / len(truth) * 100


# %% 5 wrong: exchanged
def seconds(truth, warned):
    (_, fn), (fp, _) = confusion_matrix(truth, warned)
    return (fp + 5 * fn) / len(truth) * 100


# %% 5 wrong: the total
def seconds(truth, warned):
    return np.sum(warned > truth) + 5 * np.sum(warned < truth)


# %% 5 wrong: one email
def seconds(truth, warned):
    return np.mean(warned > truth) + 5 * np.mean(warned < truth)


# %% 5 right
def seconds(truth, warned):
    (_, false_alarms), (misses, _) = confusion_matrix(truth, warned)
    return (false_alarms + 5 * misses) / len(truth) * 100


# %% 5 wrong: by the number of emails
def seconds(truth, warned):
    return (np.sum(warned > truth) + 5 * np.sum(warned < truth)) / 100


# %% 5 wrong: every warning
def seconds(truth, warned):
    return 100 * (np.mean(warned) + 5 * np.mean(warned < truth))


# %% 5 wrong: not for 0 and 1
def seconds(truth, warned):
    return 100 * ((~truth * warned).sum() + 5 * (truth * ~warned).sum()) / len(truth)


# %% 6 right
scorer = make_scorer(lambda truth, warned: -seconds(truth, warned))
tuned = TunedThresholdClassifierCV(model, scoring=scorer, cv=folds).fit(X, y)

# %% 6 wrong: wastes the *most*
tuned = TunedThresholdClassifierCV(model, scoring=make_scorer(seconds), cv=folds).fit(X, y)

# %% 6 wrong: does not know our costs
tuned = TunedThresholdClassifierCV(model, cv=folds).fit(X, y)

# %% 6 wrong: Now fit
tuned = TunedThresholdClassifierCV(model, cv=folds)

# %% 6 wrong: the test emails
scorer = make_scorer(seconds, greater_is_better=False)
tuned = TunedThresholdClassifierCV(model, scoring=scorer, cv=folds).fit(X_test, y_test)

# %% 6 wrong: scaler and all
scorer = make_scorer(seconds, greater_is_better=False)
tuned = TunedThresholdClassifierCV(model[-1], scoring=scorer, cv=folds).fit(X, y)

# %% 7 wrong: already allows
prediction = "A"

# %% 7 wrong: less of it is missed
prediction = "C"

# %% 7 wrong: values too
prediction = "D"

# %% 8 right
junk_threshold = 0.45

# %% 8 right
junk_threshold = np.quantile(p_hat[y == 1], 0.8)

# %% 8 wrong: Raise
junk_threshold = np.quantile(p_hat[y == 0], 0.979)

# %% 8 wrong: Raise
junk_threshold = 0.3

# %% 8 wrong: Lower
junk_threshold = 0.9

# %% 9 right
march = pd.Series(
    {
        "tuned": seconds(y_test, tuned.predict_proba(X_test)[:, 1] >= tuned.best_threshold_),
        "never": 500 * y_test.mean(),
        "always": 100 * (1 - y_test.mean()),
    }
)

# %% 9 wrong: threshold 0.5
march = {
    "never": seconds(y_test, 0 * y_test),
    "always": seconds(y_test, 0 * y_test + 1),
    "tuned": seconds(y_test, model.fit(X, y).predict(X_test)),
}

# %% 9 wrong: Use the test set
march = {
    "never": seconds(y, 0 * y),
    "always": seconds(y, 0 * y + 1),
    "tuned": seconds(y, tuned.predict(X)),
}

# %% 9 wrong: The truth comes first
plans = {"never": 0 * y_test, "always": 0 * y_test + 1, "tuned": tuned.predict(X_test)}
march = {name: seconds(plan, y_test) for name, plan in plans.items()}

# %% 9 wrong: Those are the plans
march = {"never": 0 * y_test, "always": 0 * y_test + 1, "tuned": tuned.predict(X_test)}

# %% 9 wrong: a 1 is a warning
plans = {"never": 0 * y_test + 1, "always": 0 * y_test, "tuned": tuned.predict(X_test)}
march = {name: seconds(y_test, plan) for name, plan in plans.items()}

# %% 9 wrong: step 4's threshold
plans = {"never": 0 * y_test, "always": 0 * y_test + 1}
plans["tuned"] = tuned.predict_proba(X_test)[:, 1] > 1 / 6
march = {name: seconds(y_test, plan) for name, plan in plans.items()}
