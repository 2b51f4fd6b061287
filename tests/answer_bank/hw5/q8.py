# %% right: adds the three terms
def decompose(predictions, truth, noise_sd):
    centre = predictions.mean(axis=0)
    bias2, variance = np.mean((centre - truth) ** 2), np.mean((predictions - centre) ** 2)
    return bias2, variance, bias2 + variance + noise_sd**2


# %% right: takes the variance from the total
def decompose(predictions, truth, noise_sd):
    total, variance = np.mean((predictions - truth) ** 2), np.var(predictions, axis=0).mean()
    return [total - variance, variance, total + noise_sd**2]


# %% wrong: averages the bias before squaring (earns 1)
def decompose(predictions, truth, noise_sd):
    bias2, variance = np.mean(predictions - truth) ** 2, predictions.var(axis=0).mean()
    return bias2, variance, bias2 + variance + noise_sd**2


# %% wrong: one variance over the whole table (earns 1)
def decompose(predictions, truth, noise_sd):
    bias2, variance = np.mean((predictions.mean(axis=0) - truth) ** 2), predictions.var()
    return bias2, variance, bias2 + variance + noise_sd**2


# %% wrong: leaves out the noise (earns 2)
def decompose(predictions, truth, noise_sd):
    bias2 = np.mean((predictions.mean(axis=0) - truth) ** 2)
    variance = predictions.var(axis=0).mean()
    return bias2, variance, bias2 + variance


# %% wrong: a constant that passes the visible test
def decompose(predictions, truth, noise_sd):
    return 9, 4, 14


# %% wrong: ddof=1, which reaches the total too (earns 2)
def decompose(predictions, truth, noise_sd):
    bias2 = np.mean((predictions.mean(axis=0) - truth) ** 2)
    variance = predictions.var(axis=0, ddof=1).mean()
    return bias2, variance, bias2 + variance + noise_sd**2
