# %% right: extracts the digits
def new_features(X):
    text = X["emp_length"].replace({"emp_lt_1": "emp_0"})
    years = text.str.extract(r"(\d+)")[0].astype(float)
    ratio = (X["funded_amnt"] / X["annual_inc"]).replace(np.inf, np.nan)
    return pd.DataFrame({"emp_years": years, "loan_to_income": ratio})


# %% right: row by row, with a new index
def new_features(X):
    special = {"lt_1": 0, "ge_10": 10, "unk": np.nan}
    rows = []
    for loan in X.itertuples():
        word = loan.emp_length.removeprefix("emp_")
        ratio = loan.funded_amnt / loan.annual_inc if loan.annual_inc else np.nan
        rows.append({"loan_to_income": ratio, "emp_years": float(special.get(word, word))})
    return pd.DataFrame(rows)


# %% wrong: reads less than one year as one year (earns 2)
def new_features(X):
    text = X["emp_length"]
    years = text.str.extract(r"(\d+)")[0].astype(float)
    ratio = (X["funded_amnt"] / X["annual_inc"]).replace(np.inf, np.nan)
    return pd.DataFrame({"emp_years": years, "loan_to_income": ratio})


# %% wrong: leaves infinity (earns 2)
def new_features(X):
    text = X["emp_length"].replace({"emp_lt_1": "emp_0"})
    years = text.str.extract(r"(\d+)")[0].astype(float)
    ratio = X["funded_amnt"] / X["annual_inc"]
    return pd.DataFrame({"emp_years": years, "loan_to_income": ratio})


# %% wrong: unknown becomes zero years (earns 2)
def new_features(X):
    text = X["emp_length"].replace({"emp_lt_1": "emp_0"})
    years = text.str.extract(r"(\d+)")[0].astype(float).fillna(0)
    ratio = (X["funded_amnt"] / X["annual_inc"]).replace(np.inf, np.nan)
    return pd.DataFrame({"emp_years": years, "loan_to_income": ratio})


# %% wrong: drops the rows with gaps
def new_features(X):
    text = X["emp_length"].replace({"emp_lt_1": "emp_0"})
    years = text.str.extract(r"(\d+)")[0].astype(float)
    ratio = (X["funded_amnt"] / X["annual_inc"]).replace(np.inf, np.nan)
    return pd.DataFrame({"emp_years": years, "loan_to_income": ratio}).dropna()


# %% wrong: income over loan (earns 1)
def new_features(X):
    text = X["emp_length"].replace({"emp_lt_1": "emp_0"})
    years = text.str.extract(r"(\d+)")[0].astype(float)
    ratio = (X["annual_inc"] / X["funded_amnt"]).replace(np.inf, np.nan)
    return pd.DataFrame({"emp_years": years, "loan_to_income": ratio})
