# %% right: scikit-learn's dummy model
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_predict

folds = PredefinedSplit(my_weeks["fold"])
predicted = cross_val_predict(DummyRegressor(), my_weeks[["fold"]], my_weeks["cases"], cv=folds)
baseline_rmse = np.linalg.norm(my_weeks["cases"] - predicted) / 3
# %% right: step by step, to three decimals
y, fold = my_weeks["cases"].to_numpy(), my_weeks["fold"].to_numpy()
squares = (y - [y[fold != each].mean() for each in fold]) ** 2
baseline_rmse = round(np.sqrt(squares.mean()), 3)
# %% wrong: the training error
y, fold = my_weeks["cases"].to_numpy(), my_weeks["fold"].to_numpy()
baseline_rmse = y.std()
# %% wrong: averages the folds' RMSEs
y, fold = my_weeks["cases"].to_numpy(), my_weeks["fold"].to_numpy()
squares = (y - [y[fold != each].mean() for each in fold]) ** 2
baseline_rmse = np.mean([np.sqrt(squares[fold == each].mean()) for each in (1, 2, 3)])
# %% wrong: trains on the validation fold
y, fold = my_weeks["cases"].to_numpy(), my_weeks["fold"].to_numpy()
own_means = [y[fold == each].mean() for each in fold]
baseline_rmse = np.sqrt(np.mean((y - own_means) ** 2))
# %% wrong: no root (earns 1)
y, fold = my_weeks["cases"].to_numpy(), my_weeks["fold"].to_numpy()
squares = (y - [y[fold != each].mean() for each in fold]) ** 2
baseline_rmse = squares.mean()
