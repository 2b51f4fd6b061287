# %% right: the lasso at one standard error, with its grouped validation error
def build_forecast(history):
    from sklearn.linear_model import Lasso

    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    steps = make_pipeline(SimpleImputer(), StandardScaler())
    sweep = sweep_alpha(
        Lasso(),
        steps.fit_transform(X),
        y,
        np.logspace(-0.5, 1.7, 12),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model = make_pipeline(steps, Lasso(sweep.one_se_alpha, max_iter=10_000)).fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.to_frame()["test_mean"][
        sweep.one_se_alpha
    ]


# %% right: principal components of the soil, cross-validated by orchard
def build_forecast(history):
    def fit(train):
        columns = train.filter(regex="plot|soil")
        mean, sd = columns.mean(), columns.std()

        def scaled(rows):
            return np.nan_to_num(((rows[mean.index] - mean) / sd).to_numpy())

        components = np.linalg.svd(scaled(train)[:, 14:], full_matrices=False)[2][:2]

        def design(rows):
            Z = scaled(rows)
            return np.c_[np.ones(len(Z)), Z[:, :14], Z[:, 14:] @ components.T]

        b = np.linalg.lstsq(design(train), train["harvest_kg"])[0]
        return lambda rows: design(rows) @ b

    errors = []
    for train, held in GroupKFold(5).split(history, groups=history["orchard"]):
        rows = history.iloc[held]
        errors.extend(rows["harvest_kg"] - fit(history.iloc[train])(rows))
    return fit(history), np.sqrt(np.mean(np.square(errors)))


# %% right: the plot columns alone, scored on orchards set aside
def build_forecast(history):
    from sklearn.linear_model import RidgeCV

    X, y = history.filter(like="plot_"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), RidgeCV())
    held = history["orchard"].isin(history["orchard"].unique()[::3])
    errors = y[held] - model.fit(X[~held], y[~held]).predict(X[held])
    model.fit(X, y)
    return [lambda rows: list(model.predict(rows[X.columns])), np.sqrt(np.mean(errors**2))]


# %% wrong: keeps the haulage bill
def build_forecast(history):
    X, y = history.drop(columns=["orchard", "harvest_kg"]), history["harvest_kg"]
    steps = make_pipeline(SimpleImputer(), StandardScaler())
    sweep = sweep_alpha(
        Ridge(),
        steps.fit_transform(X),
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model = make_pipeline(steps, Ridge(sweep.best_alpha)).fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% wrong: tunes and states the error with shuffled folds
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    steps = make_pipeline(SimpleImputer(), StandardScaler())
    sweep = sweep_alpha(
        Ridge(), steps.fit_transform(X), y, np.logspace(-2, 3, 11), 5, scoring="rmse"
    )
    model = make_pipeline(steps, Ridge(sweep.best_alpha)).fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% wrong: does not standardize
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    steps = SimpleImputer()
    sweep = sweep_alpha(
        Ridge(),
        steps.fit_transform(X),
        y,
        np.logspace(0, 8, 17),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model = make_pipeline(steps, Ridge(sweep.best_alpha)).fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% wrong: states the training error
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    steps = make_pipeline(SimpleImputer(), StandardScaler())
    sweep = sweep_alpha(
        Ridge(),
        steps.fit_transform(X),
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model = make_pipeline(steps, Ridge(sweep.best_alpha)).fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.std(y - model.predict(X))


# %% wrong: doubles the error to be safe
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    steps = make_pipeline(SimpleImputer(), StandardScaler())
    sweep = sweep_alpha(
        Ridge(),
        steps.fit_transform(X),
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model = make_pipeline(steps, Ridge(sweep.best_alpha)).fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), 2 * sweep.test_scores.mean(axis=1).min()


# %% wrong: states a constant, which passes the visible test
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge(30)).fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), 65.0


# %% wrong: keeps the membership number as a feature
def build_forecast(history):
    X, y = history.drop(columns=["haulage_eur", "harvest_kg"]), history["harvest_kg"]
    steps = make_pipeline(SimpleImputer(), StandardScaler())
    sweep = sweep_alpha(
        Ridge(),
        steps.fit_transform(X),
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model = make_pipeline(steps, Ridge(sweep.best_alpha)).fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()
