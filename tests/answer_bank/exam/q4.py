# %% right: the start of scikit-learn's path
from sklearn.linear_model import lasso_path

path = lasso_path(sample[["a", "b", "c"]].astype(float), sample["y"] - sample["y"].mean())
all_zero_alpha = path[0].max()
# %% right: step by step, to three decimals
products = sample[["a", "b", "c"]].to_numpy().T @ sample["y"].to_numpy()
all_zero_alpha = round(np.abs(products).max() / 8, 3)
# %% wrong: no absolute value (earns 1)
products = sample[["a", "b", "c"]].to_numpy().T @ sample["y"].to_numpy()
all_zero_alpha = products.max() / 8
# %% wrong: a sum for a mean (earns 1)
products = sample[["a", "b", "c"]].to_numpy().T @ sample["y"].to_numpy()
all_zero_alpha = np.abs(products).max()
# %% wrong: divides by 2n (earns 1)
products = sample[["a", "b", "c"]].to_numpy().T @ sample["y"].to_numpy()
all_zero_alpha = np.abs(products).max() / 16
# %% wrong: the weakest feature
products = sample[["a", "b", "c"]].to_numpy().T @ sample["y"].to_numpy()
all_zero_alpha = np.abs(products).min() / 8


# %% wrong: ddof=1 (earns 1)
all_zero_alpha = sample.cov()["y"].drop("y").abs().max()
