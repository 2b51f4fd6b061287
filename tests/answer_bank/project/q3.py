# %% right: NumPy
def prepare(train, new):
    medians = np.nanmedian(train, axis=0)
    train, new = (np.where(np.isnan(part), medians, part) for part in (train, new))
    return (new - train.mean(axis=0)) / train.std(axis=0)


# %% right: pandas
def prepare(train, new):
    train = pd.DataFrame(train)
    filled = train.fillna(train.median())
    return (pd.DataFrame(new).fillna(train.median()) - filled.mean()) / filled.std(ddof=0)


# %% wrong: keeps the imputer's default (earns 2)
def prepare(train, new):
    return make_pipeline(SimpleImputer(), StandardScaler()).fit(train).transform(new)


# %% wrong: refits on the new rows
def prepare(train, new):
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler()).fit_transform(new)


# %% wrong: learns from both tables
def prepare(train, new):
    steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return steps.fit(np.vstack([train, new])).transform(new)


# %% wrong: scales before filling
def prepare(train, new):
    return (
        make_pipeline(StandardScaler(), SimpleImputer(strategy="median")).fit(train).transform(new)
    )


# %% wrong: a median that does not skip gaps
def prepare(train, new):
    med = np.median(train, axis=0)
    t = np.where(np.isnan(train), med, train)
    return (np.where(np.isnan(new), med, new) - t.mean(0)) / t.std(0)
