# %% right: fits a lasso to such data
from scipy.linalg import hadamard
from sklearn.linear_model import Lasso

design = hadamard(8)[:, 1:7]
lasso = Lasso(my_penalty).fit(design, 100 + design @ my_features["least_squares"].to_numpy())
lasso_prediction = lasso.predict([my_features["patient"].to_numpy()])[0]
# %% right: step by step, to three decimals
z, x = my_features["least_squares"].to_numpy(), my_features["patient"].to_numpy()
lasso_prediction = round(100 + x @ (np.sign(z) * np.maximum(np.abs(z) - my_penalty, 0)), 3)
# %% wrong: hard thresholding
z, x = my_features["least_squares"].to_numpy(), my_features["patient"].to_numpy()
lasso_prediction = 100 + x @ np.where(np.abs(z) > my_penalty, z, 0)
# %% wrong: does not stop at zero
z, x = my_features["least_squares"].to_numpy(), my_features["patient"].to_numpy()
lasso_prediction = 100 + x @ (z - np.sign(z) * my_penalty)
# %% wrong: forgets negative coefficients
z, x = my_features["least_squares"].to_numpy(), my_features["patient"].to_numpy()
lasso_prediction = 100 + x @ np.maximum(z - my_penalty, 0)
# %% wrong: no penalty
z, x = my_features["least_squares"].to_numpy(), my_features["patient"].to_numpy()
lasso_prediction = 100 + x @ z
# %% wrong: forgets intercept (earns 1)
z = my_features["least_squares"]
coef = np.sign(z) * np.maximum(z.abs() - my_penalty, 0)
lasso_prediction = (coef * my_features["patient"]).sum()
# %% wrong: threshold alpha/2 (earns 1)
z = my_features["least_squares"]
coef = np.sign(z) * np.maximum(z.abs() - my_penalty / 2, 0)
lasso_prediction = 100 + (coef * my_features["patient"]).sum()
