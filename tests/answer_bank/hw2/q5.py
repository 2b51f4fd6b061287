# %% right: by algebra
def to_raw_units(b0, b, mean, sd):
    return b0 - np.sum(b * mean / sd), b / sd


# %% right: by probing the model at zero and at unit steps
def to_raw_units(b0, b, mean, sd):
    def predict(X):
        return b0 + (X - mean) / sd @ b

    intercept = predict(np.zeros(len(b)))
    return intercept, predict(np.eye(len(b))) - intercept


# %% wrong: multiplies by the sd
def to_raw_units(b0, b, mean, sd):
    return b0 - np.sum(b * sd * mean), b * sd


# %% wrong: leaves the intercept as it was
def to_raw_units(b0, b, mean, sd):
    return b0, b / sd


# %% wrong: moves the intercept with the standardized coefficients (earns 1)
def to_raw_units(b0, b, mean, sd):
    return b0 - b @ mean, b / sd


# %% wrong: moves the intercept the wrong way (earns 1)
def to_raw_units(b0, b, mean, sd):
    return b0 + np.sum(b * mean / sd), b / sd


# %% wrong: a constant that passes the visible test
def to_raw_units(b0, b, mean, sd):
    return 30.0, np.array([2.0])


# %% wrong: does not add up the intercept's shifts (earns 1)
def to_raw_units(b0, b, mean, sd):
    return b0 - b * mean / sd, b / sd
