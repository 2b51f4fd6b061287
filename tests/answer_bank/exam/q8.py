# %% right: differences in pandas
baseline_rmse = (sales.diff(3).loc[7:10] ** 2).mean() ** 0.5
# %% right: step by step, to three decimals
y = sales.to_numpy()
baseline_rmse = round(np.sqrt(np.mean((y[6:] - y[3:7]) ** 2)), 3)
# %% wrong: one week ahead
y = sales.to_numpy()
baseline_rmse = np.sqrt(np.mean((y[6:] - y[5:9]) ** 2))
# %% wrong: four weeks ahead (earns 1)
y = sales.to_numpy()
baseline_rmse = np.sqrt(np.mean((y[6:] - y[2:6]) ** 2))
# %% wrong: scores all weeks (earns 1)
y = sales.to_numpy()
baseline_rmse = np.sqrt(np.mean((y[3:] - y[:7]) ** 2))
# %% wrong: no root (earns 1)
y = sales.to_numpy()
baseline_rmse = np.mean((y[6:] - y[3:7]) ** 2)


# %% wrong: starts at position 7, and loses week 7 (earns 1)
baseline_rmse = sales.diff(3).iloc[7:].pow(2).mean() ** 0.5


# %% wrong: mean absolute error (earns 0)
baseline_rmse = sales.diff(3).tail(4).abs().mean()
