# %% right: averages over predictions and measurements
measurements = [my_truth - my_sd, my_truth + my_sd]
expected_squared_error = np.mean([(p - m) ** 2 for p in my_predictions for m in measurements])
# %% right: step by step, to three decimals
bias, variance = my_predictions.mean() - my_truth, my_predictions.var()
expected_squared_error = round(bias**2 + variance + my_sd**2, 3)
# %% wrong: no noise
bias, variance = my_predictions.mean() - my_truth, my_predictions.var()
expected_squared_error = bias**2 + variance
# %% wrong: does not square the noise (earns 1)
bias, variance = my_predictions.mean() - my_truth, my_predictions.var()
expected_squared_error = bias**2 + variance + my_sd
# %% wrong: does not square the bias (earns 1)
bias, variance = my_predictions.mean() - my_truth, my_predictions.var()
expected_squared_error = bias + variance + my_sd**2
# %% wrong: no variance
bias, variance = my_predictions.mean() - my_truth, my_predictions.var()
expected_squared_error = bias**2 + my_sd**2
# %% wrong: ddof=1 (earns 1)
bias, variance = my_predictions.mean() - my_truth, my_predictions.var()
expected_squared_error = bias**2 + 1.25 * variance + my_sd**2
