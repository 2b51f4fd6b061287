# %% right: sort_values with a key
def survivors(pipeline, names):
    b = pd.Series(pipeline[-1].coef_, index=names)
    return b[b != 0].sort_values(key=abs, ascending=False)


# %% right: argsort
def survivors(pipeline, names):
    b = pipeline.named_steps["lasso"].coef_
    order = np.argsort(-np.abs(b))[: np.count_nonzero(b)]
    return pd.Series({names[j]: b[j] for j in order}, name="coefficient", dtype=float)


# %% wrong: drops the negative coefficients
def survivors(pipeline, names):
    b = pd.Series(pipeline[-1].coef_, index=names)
    return b[b > 0].sort_values(ascending=False)


# %% wrong: sorts by signed value (earns 1)
def survivors(pipeline, names):
    b = pd.Series(pipeline[-1].coef_, index=names)
    return b[b != 0].sort_values(ascending=False)


# %% wrong: keeps the zeros
def survivors(pipeline, names):
    return pd.Series(pipeline[-1].coef_, index=names).sort_values(key=abs, ascending=False)


# %% wrong: loses the signs (earns 1)
def survivors(pipeline, names):
    b = pd.Series(pipeline[-1].coef_, index=names).abs()
    return b[b != 0].sort_values(ascending=False)


# %% wrong: keeps the top five, zero or not (earns 0)
def survivors(pipeline, names):
    s = pd.Series(pipeline[-1].coef_, names)
    return s[s.abs().nlargest(5).index]


# %% wrong: rounds, which turns a small survivor into a zero (earns 1)
def survivors(pipeline, names):
    b = pd.Series(pipeline[-1].coef_, names)
    return b[b != 0].sort_values(key=abs, ascending=False).round(2)
