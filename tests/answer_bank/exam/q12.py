# %% right: averages over a two-point distribution
predictions = factor * (truth + prediction_sd * np.array([-1, 1]))
observations = truth + noise_sd * np.array([[-1], [1]])
shrunk_error = np.mean((predictions - observations) ** 2)
# %% right: step by step, to three decimals
bias, variance = (factor - 1) * truth, (factor * prediction_sd) ** 2
shrunk_error = round(bias**2 + variance + noise_sd**2, 3)
# %% wrong: scales the variance once (earns 1)
bias, variance = (factor - 1) * truth, (factor * prediction_sd) ** 2
shrunk_error = bias**2 + factor * prediction_sd**2 + noise_sd**2
# %% wrong: no bias
bias, variance = (factor - 1) * truth, (factor * prediction_sd) ** 2
shrunk_error = variance + noise_sd**2
# %% wrong: no noise
bias, variance = (factor - 1) * truth, (factor * prediction_sd) ** 2
shrunk_error = bias**2 + variance
# %% wrong: keeps the variance
bias, variance = (factor - 1) * truth, (factor * prediction_sd) ** 2
shrunk_error = bias**2 + prediction_sd**2 + noise_sd**2


# %% wrong: does not square the noise (earns 1)
shrunk_error = ((1 - factor) * truth) ** 2 + factor**2 * prediction_sd**2 + noise_sd
