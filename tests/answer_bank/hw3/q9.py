# %% right: a pipeline
def forecast(X, y, alpha, n_test):
    model = make_pipeline(StandardScaler(), Lasso(alpha=alpha))
    return model.fit(X[:-n_test], y[:-n_test]).predict(X[-n_test:])


# %% right: training statistics by hand, tightly converged
def forecast(X, y, alpha, n_test):
    Z = (X - X[:-n_test].mean(axis=0)) / X[:-n_test].std(axis=0)
    return Lasso(alpha=alpha, tol=1e-10).fit(Z[:-n_test], y[:-n_test]).predict(Z[-n_test:])


# %% wrong: still gives the test weeks their own scaler
def forecast(X, y, alpha, n_test):
    scaler = StandardScaler()
    model = Lasso(alpha=alpha).fit(scaler.fit_transform(X[:-n_test]), y[:-n_test])
    return model.predict(scaler.fit_transform(X[-n_test:]))


# %% wrong: scales before the split
def forecast(X, y, alpha, n_test):
    Z = StandardScaler().fit_transform(X)
    return Lasso(alpha=alpha).fit(Z[:-n_test], y[:-n_test]).predict(Z[-n_test:])


# %% wrong: fits on the test weeks too
def forecast(X, y, alpha, n_test):
    return make_pipeline(StandardScaler(), Lasso(alpha=alpha)).fit(X, y).predict(X[-n_test:])


# %% wrong: leaves the test weeks unscaled
def forecast(X, y, alpha, n_test):
    model = Lasso(alpha=alpha).fit(StandardScaler().fit_transform(X[:-n_test]), y[:-n_test])
    return model.predict(X[-n_test:])


# %% wrong: removes the scaling
def forecast(X, y, alpha, n_test):
    return Lasso(alpha=alpha).fit(X[:-n_test], y[:-n_test]).predict(X[-n_test:])


# %% wrong: refits before each test week
def forecast(X, y, alpha, n_test):
    out = []
    for t in range(len(y) - n_test, len(y)):
        out.append(
            make_pipeline(StandardScaler(), Lasso(alpha)).fit(X[:t], y[:t]).predict(X[[t]])[0]
        )
    return np.array(out)
