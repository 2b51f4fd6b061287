"""Model-written answers to Lab 6."""

# %% 1 right
X_train, X_test, y_train, y_test = train_test_split(
    X, y, train_size=0.75, stratify=y, random_state=0
)

# %% 1 wrong: not stratified
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=0)

# %% 1 wrong: a quarter of the rows
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=25, stratify=y, random_state=0)

# %% 1 right
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.25, stratify=people["Class"], random_state=0
)

# %% 1 wrong: not stratified by the target
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.25, stratify=X["male"], random_state=0
)

# %% 2 right
result = cross_validate(DummyClassifier(), X_train, y_train, cv=folds, scoring="neg_log_loss")
base_loss = abs(result["test_score"]).mean()

# %% 2 wrong: The sign is wrong
scores = cross_val_score(DummyClassifier(), X_train, y_train, cv=folds, scoring="neg_log_loss")
base_loss = scores.mean()

# %% 2 wrong: accuracy
base_loss = cross_val_score(DummyClassifier(), X_train, y_train, cv=folds).mean()

# %% 2 wrong: includes the test rows
base_loss = -cross_val_score(DummyClassifier(), X, y, cv=folds, scoring="neg_log_loss").mean()

# %% 3 right
from sklearn.pipeline import Pipeline

two_model = Pipeline([("scale", StandardScaler()), ("fit", LogisticRegression(max_iter=1000))])
two = X_train[["Ab_42", "tau"]].to_numpy()
two_loss = -cross_val_score(two_model, two, y_train, cv=folds, scoring="neg_log_loss").mean()

# %% 3 wrong: should be a pipeline
two_model, two_loss = LogisticRegression(), 0.45

# %% 3 wrong: every column
two_model = make_pipeline(StandardScaler(), LogisticRegression())
two_loss = -cross_val_score(two_model, X_train, y_train, cv=folds, scoring="neg_log_loss").mean()

# %% 3 wrong: includes the test rows
two_model = make_pipeline(StandardScaler(), LogisticRegression())
two = X[["tau", "Ab_42"]]
two_loss = -cross_val_score(two_model, two, y, cv=folds, scoring="neg_log_loss").mean()

# %% 3 right
two_model = make_pipeline(StandardScaler(), LogisticRegression(C=1))
two = X_train[["tau", "Ab_42"]]
two_loss = -cross_val_score(two_model, two, y_train, cv=folds, scoring="neg_log_loss").mean()

# %% 3 wrong: default penalty
two_model = make_pipeline(StandardScaler(), LogisticRegression(C=0.1))
two = X_train[["tau", "Ab_42"]]
two_loss = -cross_val_score(two_model, two, y_train, cv=folds, scoring="neg_log_loss").mean()

# %% 3 wrong: default penalty
two_model = make_pipeline(StandardScaler(), LogisticRegression(alpha=0))
two = X_train[["tau", "Ab_42"]]
two_loss = -cross_val_score(two_model, two, y_train, cv=folds, scoring="neg_log_loss").mean()

# %% 3 wrong: step 2's loss
two_model, two_loss = make_pipeline(StandardScaler(), LogisticRegression()), base_loss

# %% 4 right
tau_factor = round(np.e ** two_model.fit(X_train[["tau", "Ab_42"]], y_train)[-1].coef_[0, 0], 2)

# %% 4 wrong: the coefficient itself
tau_factor = two_model.fit(X_train[["tau", "Ab_42"]], y_train)[-1].coef_[0, 0]

# %% 4 wrong: Tau is the first
tau_factor = np.exp(two_model.fit(X_train[["tau", "Ab_42"]], y_train)[-1].coef_[0, 1])

# %% 4 wrong: both proteins
tau_factor = np.exp(two_model.fit(X_train[["tau", "Ab_42"]], y_train)[-1].coef_[0])

# %% 4 wrong: the rise in the odds
tau_factor = np.exp(two_model.fit(X_train[["tau", "Ab_42"]], y_train)[-1].coef_[0, 0]) - 1

# %% 4 wrong: a probability
tau_factor = 1 / (1 + np.exp(-two_model.fit(X_train[["tau", "Ab_42"]], y_train)[-1].coef_[0, 0]))

# %% 4 wrong: the natural one
tau_factor = 10 ** two_model.fit(X_train[["tau", "Ab_42"]], y_train)[-1].coef_[0, 0]

# %% 5 right
valid_loss = -cross_val_score(
    unpenalized, X_train, y_train, cv=folds, scoring="neg_log_loss"
).mean()
train_loss = 0.0

# %% 5 wrong: the training loss
result = cross_validate(
    unpenalized, X_train, y_train, cv=folds, scoring="neg_log_loss", return_train_score=True
)
valid_loss, train_loss = -result["train_score"].mean(), -result["test_score"].mean()

# %% 5 wrong: accuracy
result = cross_validate(unpenalized, X_train, y_train, cv=folds, return_train_score=True)
train_loss, valid_loss = -result["train_score"].mean(), -result["test_score"].mean()

# %% 5 wrong: includes the test rows
result = cross_validate(
    unpenalized, X, y, cv=folds, scoring="neg_log_loss", return_train_score=True
)
train_loss, valid_loss = -result["train_score"].mean(), -result["test_score"].mean()

# %% 5 wrong: only the two proteins
result = cross_validate(
    unpenalized,
    X_train[["tau", "Ab_42"]],
    y_train,
    cv=folds,
    scoring="neg_log_loss",
    return_train_score=True,
)
train_loss, valid_loss = -result["train_score"].mean(), -result["test_score"].mean()

# %% 5 wrong: default penalty
result = cross_validate(
    two_model, X_train, y_train, cv=folds, scoring="neg_log_loss", return_train_score=True
)
train_loss, valid_loss = -result["train_score"].mean(), -result["test_score"].mean()

# %% 5 wrong: The sign is wrong
result = cross_validate(
    unpenalized, X_train, y_train, cv=folds, scoring="neg_log_loss", return_train_score=True
)
train_loss, valid_loss = result["train_score"].mean(), result["test_score"].mean()

# %% 5 wrong: is the validation loss
result = cross_validate(
    unpenalized, X_train, y_train, cv=folds, scoring="neg_log_loss", return_train_score=True
)
train_loss, valid_loss = -result["test_score"].mean(), -result["test_score"].mean()

# %% 6 right
explanation = "c"

# %% 6 wrong: One overfitted model
explanation = "A"

# %% 6 wrong: even more sure
explanation = "B"

# %% 6 wrong: any shares
explanation = "D"

# %% 7 right
grid = [{"logisticregression__alpha": list(alphas)}]
search = GridSearchCV(l1_model(5), grid, cv=folds, scoring="neg_log_loss")
search.fit(X_train.to_numpy(), y_train)

# %% 7 right
grid = {"logisticregression__C": 1 / alphas}
search = GridSearchCV(l1_model(), grid, cv=folds, scoring="neg_log_loss").fit(X_train, y_train)

# %% 7 wrong: one over `alpha`
grid = {"logisticregression__C": alphas[:2] / 10}
search = GridSearchCV(l1_model(), grid, cv=folds, scoring="neg_log_loss").fit(X_train, y_train)

# %% 7 wrong: Now fit
search = GridSearchCV(
    l1_model(), {"logisticregression__alpha": alphas}, cv=folds, scoring="neg_log_loss"
)

# %% 7 wrong: chooses by accuracy
search = GridSearchCV(l1_model(), {"logisticregression__alpha": alphas}, cv=folds).fit(
    X_train, y_train
)

# %% 7 wrong: training rows only
search = GridSearchCV(
    l1_model(), {"logisticregression__alpha": alphas}, cv=folds, scoring="neg_log_loss"
)
search.fit(X, y)

# %% 7 wrong: cv=folds
search = GridSearchCV(l1_model(), {"logisticregression__alpha": alphas}, scoring="neg_log_loss")
search.fit(X_train, y_train)

# %% 8 right
fig, loss_ax = plt.subplots()
plt.semilogx(alphas, -search.cv_results_["mean_test_score"])
plt.plot(alphas, [two_loss] * len(alphas))
loss_ax.set(xlabel="alpha", ylabel="Log loss")

# %% 8 wrong: Change their sign
fig, loss_ax = plt.subplots()
loss_ax.semilogx(alphas, search.cv_results_["mean_test_score"])
loss_ax.set(xlabel="alpha", ylabel="Log loss")

# %% 8 wrong: logarithmic
fig, loss_ax = plt.subplots()
loss_ax.plot(alphas, -search.cv_results_["mean_test_score"])
loss_ax.set(xlabel="alpha", ylabel="Log loss")

# %% 8 wrong: horizontal line
fig, loss_ax = plt.subplots()
loss_ax.semilogx(alphas, -search.cv_results_["mean_test_score"])
loss_ax.set(xlabel="alpha", ylabel="Log loss")

# %% 8 wrong: not `C` or their logarithms
fig, loss_ax = plt.subplots()
loss_ax.plot(np.log10(alphas), -search.cv_results_["mean_test_score"])
loss_ax.set(xlabel="log alpha", ylabel="Log loss")

# %% 9 right
small_model = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, l1_ratio=1))

# %% 9 wrong: a smaller `C`
small_model = make_pipeline(StandardScaler(), LogisticRegression(C=2, l1_ratio=1))

# %% 9 right
small_model = make_pipeline(SelectKBest(k=20), StandardScaler(), LogisticRegression(alpha=10))

# %% 9 wrong: too many
small_model = search.best_estimator_

# %% 9 wrong: too many
from sklearn.decomposition import PCA

small_model = make_pipeline(StandardScaler(), PCA(10), LogisticRegression())

# %% 9 wrong: does not beat
small_model = l1_model(50)

# %% 9 right
small_model = make_pipeline(StandardScaler(), SelectKBest(k=10), LogisticRegression(alpha=3))

# %% 9 wrong: too weak a penalty
small_model = make_pipeline(SelectKBest(k=20), StandardScaler(), LogisticRegression())

# %% 10 right
test_loss = log_loss(y_test, small_model.fit(X_train, y_train).predict_proba(X_test))

# %% 10 wrong: zeros and ones
test_loss = log_loss(y_test, small_model.fit(X_train, y_train).predict(X_test))

# %% 10 wrong: Use column 1
test_loss = log_loss(y_test, small_model.fit(X_train, y_train).predict_proba(X_test)[:, 0])

# %% 10 wrong: fitted to the test rows
test_loss = log_loss(y_test, small_model.fit(X_test, y_test).predict_proba(X_test))

# %% 10 wrong: fitted to all the rows
test_loss = log_loss(y_test, small_model.fit(X, y).predict_proba(X_test))

# %% 10 wrong: on the training rows
test_loss = log_loss(y_train, small_model.fit(X_train, y_train).predict_proba(X_train))

# %% 10 wrong: the accuracy
test_loss = small_model.fit(X_train, y_train).score(X_test, y_test)
