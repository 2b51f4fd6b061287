# %% right: maximizes the posterior numerically
from scipy.optimize import minimize_scalar
from scipy.stats import norm


def surprise(b):
    fit = norm.logpdf(my_days["target"], b * my_days["sensor"], my_noise_sd).sum()
    return -fit - norm.logpdf(b, 0, my_prior_sd)


most_probable_b = minimize_scalar(surprise).x
# %% right: step by step, to three decimals
x, y = my_days["sensor"].to_numpy(), my_days["target"].to_numpy()
ratio = my_noise_sd / my_prior_sd
most_probable_b = round(x @ y / (x @ x + ratio**2), 3)
# %% wrong: does not square (earns 1)
x, y = my_days["sensor"].to_numpy(), my_days["target"].to_numpy()
ratio = my_noise_sd / my_prior_sd
most_probable_b = x @ y / (x @ x + ratio)
# %% wrong: the ratio upside down
x, y = my_days["sensor"].to_numpy(), my_days["target"].to_numpy()
ratio = my_noise_sd / my_prior_sd
most_probable_b = x @ y / (x @ x + ratio**-2)
# %% wrong: ignores the prior
x, y = my_days["sensor"].to_numpy(), my_days["target"].to_numpy()
most_probable_b = x @ y / (x @ x)
# %% wrong: means for sums
x, y = my_days["sensor"].to_numpy(), my_days["target"].to_numpy()
ratio = my_noise_sd / my_prior_sd
most_probable_b = x @ y / (x @ x + 5 * ratio**2)


# %% wrong: alpha = 1/tau^2 ignoring noise
x, t = my_days.sensor, my_days.target
a = 1 / my_prior_sd**2
most_probable_b = (x * t).sum() / ((x**2).sum() + a)


# %% wrong: fits an intercept (earns 1)
most_probable_b = (
    Ridge((my_noise_sd / my_prior_sd) ** 2).fit(my_days[["sensor"]], my_days.target).coef_[0]
)
