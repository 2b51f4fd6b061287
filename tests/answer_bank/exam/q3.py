# %% right: searches with scikit-learn's ridge
from scipy.optimize import brentq
from sklearn.linear_model import Ridge


def slope(alpha):
    return Ridge(alpha).fit(feature[:, None], feature).coef_[0]


shrinking_alpha = brentq(lambda alpha: slope(alpha) - percent_kept / 100, 0.01, 1000)
# %% right: step by step, to three decimals
squares, kept = np.sum((feature - feature.mean()) ** 2), percent_kept / 100
shrinking_alpha = round(squares * (1 / kept - 1), 3)
# %% wrong: does not centre
squares, kept = np.sum((feature - feature.mean()) ** 2), percent_kept / 100
shrinking_alpha = (feature @ feature) * (1 / kept - 1)
# %% wrong: the variance for the sum of squares
squares, kept = np.sum((feature - feature.mean()) ** 2), percent_kept / 100
shrinking_alpha = feature.var() * (1 / kept - 1)
# %% wrong: swaps kept and lost (earns 1)
squares, kept = np.sum((feature - feature.mean()) ** 2), percent_kept / 100
shrinking_alpha = squares * kept / (1 - kept)
# %% wrong: does not subtract (earns 1)
squares, kept = np.sum((feature - feature.mean()) ** 2), percent_kept / 100
shrinking_alpha = squares / kept


# %% wrong: divides the slope by 1 + α (earns 0)
shrinking_alpha = 100 / percent_kept - 1


# %% wrong: n times the sample variance (earns 1)
shrinking_alpha = 5 * pd.Series(feature).var() * (100 / percent_kept - 1)
