# %% right: mean imputation with an indicator
from sklearn.compose import make_column_transformer


def make_model(numbers, categories, C):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
    )
    return make_pipeline(prepare, LogisticRegression(alpha=1 / C))


# %% right: uses C and drops the first category, which both warn, and scales everything last
def make_model(numbers, categories, C):
    encoder = OneHotEncoder(handle_unknown="ignore", drop="first", sparse_output=False)
    prepare = ColumnTransformer([("a", encoder, categories), ("b", SimpleImputer(), numbers)])
    return make_pipeline(prepare, StandardScaler(), LogisticRegression(C=C))


# %% right: scales to the unit range
from sklearn.compose import make_column_transformer
from sklearn.preprocessing import MinMaxScaler


def make_model(numbers, categories, C):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True), MinMaxScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
    )
    return make_pipeline(prepare, LogisticRegression(alpha=1 / C))


# %% wrong: fails on a new category
from sklearn.compose import make_column_transformer


def make_model(numbers, categories, C):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
        (OneHotEncoder(sparse_output=False), categories),
    )
    return make_pipeline(prepare, LogisticRegression(alpha=1 / C))


# %% wrong: no imputation
from sklearn.compose import make_column_transformer


def make_model(numbers, categories, C):
    prepare = make_column_transformer(
        (make_pipeline(StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
    )
    return make_pipeline(prepare, LogisticRegression(alpha=1 / C))


# %% wrong: no scaling
from sklearn.compose import make_column_transformer


def make_model(numbers, categories, C):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True)), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
    )
    return make_pipeline(prepare, LogisticRegression(alpha=1 / C))


# %% wrong: class weights
from sklearn.compose import make_column_transformer


def make_model(numbers, categories, C):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
    )
    return make_pipeline(prepare, LogisticRegression(alpha=1 / C, class_weight="balanced"))


# %% wrong: ignores C
from sklearn.compose import make_column_transformer


def make_model(numbers, categories, C):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
    )
    return make_pipeline(prepare, LogisticRegression())


# %% wrong: passes other columns through
from sklearn.compose import make_column_transformer


def make_model(numbers, categories, C):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
        remainder="passthrough",
    )
    return make_pipeline(prepare, LogisticRegression(alpha=1 / C))


# %% wrong: numbers the categories
from sklearn.compose import make_column_transformer
from sklearn.preprocessing import OrdinalEncoder


def make_model(numbers, categories, C):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
        (OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1), categories),
    )
    return make_pipeline(prepare, LogisticRegression(alpha=1 / C))


# %% wrong: passes C as alpha
def make_model(numbers, categories, C):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    prepare = ColumnTransformer([("a", encoder, categories), ("b", SimpleImputer(), numbers)])
    return make_pipeline(prepare, StandardScaler(), LogisticRegression(alpha=C))


# %% wrong: fills gaps with -1, whatever the units (earns 4)
def make_model(numbers, categories, C):
    filled = make_pipeline(SimpleImputer(strategy="constant", fill_value=-1), StandardScaler())
    encoder = OneHotEncoder(handle_unknown="ignore")
    columns = ColumnTransformer([("numbers", filled, numbers), ("categories", encoder, categories)])
    return make_pipeline(columns, LogisticRegression(alpha=1 / C))
