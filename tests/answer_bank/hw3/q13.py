# %% right: scikit-learn's score
from sklearn.metrics import r2_score

r2_on_test = r2_score(my_test["actual"], my_test["forecast"])
# %% right: step by step, to three decimals
y, forecast = my_test["actual"].to_numpy(), my_test["forecast"].to_numpy()
mse = np.mean((y - forecast) ** 2)
r2_on_test = round(1 - mse / y.var(), 3)
# %% wrong: the squared correlation
y, forecast = my_test["actual"].to_numpy(), my_test["forecast"].to_numpy()
r2_on_test = np.corrcoef(y, forecast)[0, 1] ** 2
# %% wrong: the training mean as baseline
y, forecast = my_test["actual"].to_numpy(), my_test["forecast"].to_numpy()
mse = np.mean((y - forecast) ** 2)
r2_on_test = 1 - mse / np.mean((y - my_training_mean) ** 2)
# %% wrong: swaps the arguments (earns 1)
y, forecast = my_test["actual"].to_numpy(), my_test["forecast"].to_numpy()
mse = np.mean((y - forecast) ** 2)
r2_on_test = 1 - mse / forecast.var()
# %% wrong: a ratio of RMSEs
y, forecast = my_test["actual"].to_numpy(), my_test["forecast"].to_numpy()
mse = np.mean((y - forecast) ** 2)
r2_on_test = 1 - np.sqrt(mse) / y.std()
