# %% right: scikit-learn's log loss
from scipy.special import expit
from sklearn.metrics import log_loss

chances = expit(my_intercept + my_slope * my_cases["marker"])
penalized_cost = log_loss(my_cases["ill"], chances, normalize=False) + my_slope**2 / my_C / 2
# %% right: step by step, to three decimals
p = 1 / (1 + np.exp(-my_intercept - my_slope * my_cases["marker"].to_numpy()))
losses = -np.log(np.where(my_cases["ill"] == 1, p, 1 - p))
penalty = my_slope**2 / (2 * my_C)
penalized_cost = round(losses.sum() + penalty, 3)
# %% wrong: penalizes the intercept
p = 1 / (1 + np.exp(-my_intercept - my_slope * my_cases["marker"].to_numpy()))
losses = -np.log(np.where(my_cases["ill"] == 1, p, 1 - p))
penalty = my_slope**2 / (2 * my_C)
penalized_cost = losses.sum() + penalty + my_intercept**2 / (2 * my_C)
# %% wrong: the mean log loss (earns 1)
p = 1 / (1 + np.exp(-my_intercept - my_slope * my_cases["marker"].to_numpy()))
losses = -np.log(np.where(my_cases["ill"] == 1, p, 1 - p))
penalty = my_slope**2 / (2 * my_C)
penalized_cost = losses.mean() + penalty
# %% wrong: ignores the labels
p = 1 / (1 + np.exp(-my_intercept - my_slope * my_cases["marker"].to_numpy()))
penalty = my_slope**2 / (2 * my_C)
penalized_cost = -np.log(p).sum() + penalty
# %% wrong: the wrong sign (earns 1)
p = 1 / (1 + np.exp(-my_intercept - my_slope * my_cases["marker"].to_numpy()))
losses = -np.log(np.where(my_cases["ill"] == 1, p, 1 - p))
penalty = my_slope**2 / (2 * my_C)
penalized_cost = penalty - losses.sum()
# %% wrong: sigmoid sign flipped (earns 1)
p = 1 / (1 + np.exp(my_intercept + my_slope * my_cases.marker))
nll = -np.sum(my_cases.ill * np.log(p) + (1 - my_cases.ill) * np.log(1 - p))
penalized_cost = nll + my_slope**2 / (2 * my_C)
# %% wrong: log odds without the intercept (earns 1)
p = 1 / (1 + np.exp(-my_slope * my_cases["marker"].to_numpy()))
penalized_cost = -np.log(np.where(my_cases["ill"] == 1, p, 1 - p)).sum() + my_slope**2 / (2 * my_C)
