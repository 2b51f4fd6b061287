# %% right: one error for each row
misses = folds["rmse"].repeat(folds["rows"])
pooled_rmse = np.linalg.norm(misses) / len(misses) ** 0.5
# %% right: step by step, to three decimals
sizes, errors = folds["rows"].to_numpy(), folds["rmse"].to_numpy()
pooled_rmse = round(np.sqrt(np.average(errors**2, weights=sizes)), 3)
# %% wrong: weights without squaring
sizes, errors = folds["rows"].to_numpy(), folds["rmse"].to_numpy()
pooled_rmse = np.average(errors, weights=sizes)
# %% wrong: the plain mean
sizes, errors = folds["rows"].to_numpy(), folds["rmse"].to_numpy()
pooled_rmse = errors.mean()
# %% wrong: ignores the sizes
sizes, errors = folds["rows"].to_numpy(), folds["rmse"].to_numpy()
pooled_rmse = np.sqrt(np.mean(errors**2))
# %% wrong: no root (earns 1)
sizes, errors = folds["rows"].to_numpy(), folds["rmse"].to_numpy()
pooled_rmse = np.average(errors**2, weights=sizes)


# %% wrong: divides by the number of folds (earns 1)
pooled_rmse = np.sqrt((folds.rmse**2 * folds["rows"]).mean())
