# %% right: dummies and a fixed C
def forecast(X, y, X_new):
    train = pd.get_dummies(X)
    new = pd.get_dummies(X_new).reindex(columns=train.columns, fill_value=0)
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.02))
    return model.fit(train, y).predict_proba(new)[:, 1]


# %% right: shallow boosting with early stopping
from sklearn.ensemble import HistGradientBoostingClassifier


def forecast(X, y, X_new):
    words = list(X.select_dtypes(exclude="number"))
    model = HistGradientBoostingClassifier(categorical_features=words, random_state=0)
    model.set_params(max_depth=2, early_stopping=True)
    return model.fit(X, y).predict_proba(X_new)[:, 1]


# %% right: splines of the numbers only
from sklearn.preprocessing import SplineTransformer


def forecast(X, y, X_new):
    numbers = list(X.select_dtypes("number"))
    model = make_pipeline(SplineTransformer(n_knots=3), LogisticRegression(max_iter=500))
    return model.fit(X[numbers], y).predict_proba(X_new[numbers])[:, 1]


# %% wrong: class weights
def forecast(X, y, X_new):
    train = pd.get_dummies(X)
    new = pd.get_dummies(X_new).reindex(columns=train.columns, fill_value=0)
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=50, class_weight="balanced"))
    return model.fit(train, y).predict_proba(new)[:, 1]


# %% wrong: classes
def forecast(X, y, X_new):
    train = pd.get_dummies(X)
    new = pd.get_dummies(X_new).reindex(columns=train.columns, fill_value=0)
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=50))
    return model.fit(train, y).predict(new)


# %% wrong: the wrong column
def forecast(X, y, X_new):
    train = pd.get_dummies(X)
    new = pd.get_dummies(X_new).reindex(columns=train.columns, fill_value=0)
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=50))
    return model.fit(train, y).predict_proba(new)[:, 0]


# %% wrong: far too strong a penalty
def forecast(X, y, X_new):
    train = pd.get_dummies(X)
    new = pd.get_dummies(X_new).reindex(columns=train.columns, fill_value=0)
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=1e5))
    return model.fit(train, y).predict_proba(new)[:, 1]


# %% wrong: boosting that never stops
from sklearn.ensemble import HistGradientBoostingClassifier


def forecast(X, y, X_new):
    words = list(X.select_dtypes(exclude="number"))
    model = HistGradientBoostingClassifier(categorical_features=words, random_state=0)
    model.set_params(learning_rate=0.3, max_iter=60)
    return model.fit(X, y).predict_proba(X_new)[:, 1]
