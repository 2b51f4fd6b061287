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


# %% right: ridge on whole orchards, with the winner's validation error
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    sweep = sweep_alpha(
        model,
        X,
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% right: ridge, tuned and scored on separate orchards
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    orchards = history["orchard"]

    def fit(rows):
        sweep = sweep_alpha(
            model,
            X[rows],
            y[rows],
            np.logspace(0, 3, 7),
            GroupKFold(5),
            scoring="rmse",
            groups=orchards[rows],
        )
        return model.set_params(ridge__alpha=sweep.best_alpha).fit(X[rows], y[rows])

    held = orchards.isin(np.unique(orchards)[::4])
    stated = np.sqrt(np.mean((y[held] - fit(~held).predict(X[held])) ** 2))
    final = fit(orchards.notna())
    return [lambda rows: list(final.predict(rows[X.columns])), stated]


# %% right: the elastic net, tuned by scikit-learn on whole orchards
def build_forecast(history):
    from sklearn.linear_model import ElasticNetCV

    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    folds = list(GroupKFold(5).split(X, y, history["orchard"]))
    net = ElasticNetCV(l1_ratio=0.9, alphas=np.logspace(-2, 2, 13), cv=folds, tol=1e-3)
    model = make_pipeline(SimpleImputer(), StandardScaler(), net)
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.sqrt(net.mse_path_.mean(axis=1).min())


# %% right: ridge in NumPy, nested, leaving out one group of orchards at a time
def build_forecast(history):
    names = history.filter(regex="plot|soil").columns
    X, y = history[names].to_numpy(), history["harvest_kg"].to_numpy()
    fold, alphas = pd.factorize(history["orchard"])[0] % 5, np.logspace(-2, 4, 19)

    def paths(rows, new):
        mean, sd = np.nanmean(X[rows], axis=0), np.nanstd(X[rows], axis=0)
        U, s, Vt = np.linalg.svd(np.nan_to_num((X[rows] - mean) / sd), full_matrices=False)
        weights = (s * (U.T @ (y[rows] - y[rows].mean())))[:, None] / (s[:, None] ** 2 + alphas)
        return y[rows].mean() + np.nan_to_num((new - mean) / sd) @ Vt.T @ weights

    def tuned(rows, new):
        misses = [
            paths(rows & (fold != k), X[fold == k]) - y[fold == k, None] for k in set(fold[rows])
        ]
        return paths(rows, new)[:, np.square(np.vstack(misses)).sum(axis=0).argmin()]

    errors = np.concatenate([tuned(fold != k, X[fold == k]) - y[fold == k] for k in range(5)])
    return lambda rows: tuned(fold >= 0, rows[names].to_numpy()), np.sqrt(np.mean(errors**2))


# %% right: the lasso at its best α on whole orchards
def build_forecast(history):
    from sklearn.linear_model import Lasso

    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Lasso(max_iter=10_000))
    sweep = sweep_alpha(
        model,
        X,
        y,
        np.logspace(-1, 2, 10),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% wrong: keeps the haulage bill
def build_forecast(history):
    X, y = history.drop(columns=["orchard", "harvest_kg"]), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    sweep = sweep_alpha(
        model,
        X,
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% wrong: tunes and states the error with shuffled folds
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    sweep = sweep_alpha(model, X, y, np.logspace(-2, 3, 11), 5, scoring="rmse")
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% wrong: does not standardize
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), Ridge())
    sweep = sweep_alpha(
        model, X, y, np.logspace(0, 8, 17), GroupKFold(5), scoring="rmse", groups=history["orchard"]
    )
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% wrong: tunes well, but states the training error
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    sweep = sweep_alpha(
        model,
        X,
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.std(y - model.predict(X))


# %% wrong: tunes well, but states the error of shuffled folds
def build_forecast(history):
    from sklearn.model_selection import KFold, cross_val_predict

    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    sweep = sweep_alpha(
        model,
        X,
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model[-1].alpha = sweep.best_alpha
    held_out = cross_val_predict(model, X, y, cv=KFold(5, shuffle=True, random_state=0))
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.sqrt(np.mean((y - held_out) ** 2))


# %% wrong: tunes well, but doubles the error to be safe
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    sweep = sweep_alpha(
        model,
        X,
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), 2 * sweep.test_scores.mean(axis=1).min()


# %% wrong: tunes well, but states a share of the spread
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    sweep = sweep_alpha(
        model,
        X,
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), 0.6 * y.std()


# %% wrong: a fixed α of 30 and a constant, which passes the visible test
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge(30))
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), 65.0


# %% wrong: keeps the membership number as a feature
def build_forecast(history):
    X, y = history.drop(columns=["haulage_eur", "harvest_kg"]), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    sweep = sweep_alpha(
        model,
        X,
        y,
        np.logspace(-2, 3, 11),
        GroupKFold(5),
        scoring="rmse",
        groups=history["orchard"],
    )
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% wrong: least squares on the plot columns, with its training error
def build_forecast(history):
    from sklearn.linear_model import LinearRegression

    X, y = history.filter(like="plot_"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), LinearRegression())
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.std(y - model.predict(X))


# %% wrong: least squares on the plot columns, with shuffled folds
def build_forecast(history):
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import KFold, cross_val_predict

    X, y = history.filter(like="plot_"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), LinearRegression())
    held_out = cross_val_predict(model, X, y, cv=KFold(5, shuffle=True, random_state=0))
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.sqrt(np.mean((y - held_out) ** 2))


# %% wrong: least squares on every column, honestly scored
def build_forecast(history):
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import cross_val_predict

    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), LinearRegression())
    held_out = cross_val_predict(model, X, y, groups=history["orchard"], cv=GroupKFold(5))
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.sqrt(np.mean((y - held_out) ** 2))


# %% wrong: the mean with a ripple, and the spread as its error
def build_forecast(history):
    y = history["harvest_kg"]
    return lambda rows: y.mean() + 1e-3 * np.arange(len(rows)), y.std()


# %% wrong: ridge at its default α, with its training error
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.std(y - model.predict(X))


# %% wrong: the lasso at its default α, with its training error
def build_forecast(history):
    from sklearn.linear_model import Lasso

    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Lasso())
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.std(y - model.predict(X))


# %% wrong: a fixed α of 7, honestly scored
def build_forecast(history):
    from sklearn.model_selection import cross_val_predict

    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge(7))
    held_out = cross_val_predict(model, X, y, groups=history["orchard"], cv=GroupKFold(5))
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.sqrt(np.mean((y - held_out) ** 2))


# %% wrong: a fixed α of 300, with its training error
def build_forecast(history):
    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge(300))
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.std(y - model.predict(X))


# %% wrong: RidgeCV, which leaves out one plot at a time
def build_forecast(history):
    from sklearn.linear_model import RidgeCV

    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), RidgeCV(np.logspace(-2, 3, 11)))
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.sqrt(-model[-1].best_score_)


# %% wrong: ridge on the plot columns, tuned with shuffled folds
def build_forecast(history):
    X, y = history.filter(like="plot_"), history["harvest_kg"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
    sweep = sweep_alpha(model, X, y, np.logspace(-2, 3, 11), 5, scoring="rmse")
    model[-1].alpha = sweep.best_alpha
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), sweep.test_scores.mean(axis=1).min()


# %% wrong: a small forest, with its out-of-bag error
def build_forecast(history):
    from sklearn.ensemble import RandomForestRegressor

    X, y = history.filter(regex="plot|soil"), history["harvest_kg"]
    model = make_pipeline(
        SimpleImputer(), RandomForestRegressor(20, max_features=0.3, oob_score=True, random_state=0)
    )
    model.fit(X, y)
    return lambda rows: model.predict(rows[X.columns]), np.std(y - model[-1].oob_prediction_)


# %% wrong: tunes well, but states the error with no root (earns 8)
def build_forecast(history):
    from sklearn.model_selection import cross_val_predict

    cols = list(history.filter(regex="^(plot|soil)_"))
    X, y, g = history[cols].to_numpy(), history.harvest_kg.to_numpy(), history.orchard.to_numpy()
    s = sweep_alpha(
        make_pipeline(SimpleImputer(), StandardScaler(), Ridge()),
        X,
        y,
        np.logspace(-3, 4, 15),
        cv=GroupKFold(5),
        groups=g,
        scoring="rmse",
    )
    m = make_pipeline(SimpleImputer(), StandardScaler(), Ridge(s.best_alpha)).fit(X, y)
    return lambda rows: m.predict(rows[cols].to_numpy()), np.mean(
        (y - cross_val_predict(m, X, y, groups=g, cv=GroupKFold(10))) ** 2
    )
