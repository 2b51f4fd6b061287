# %% right: rescales the paired t statistic
from scipy.stats import ttest_rel

standard_errors = ttest_rel(scores["old"], scores["new"]).statistic / (1 + 6 / 2) ** 0.5
# %% right: step by step, to three decimals
gains = (scores["old"] - scores["new"]).to_numpy()
correction = np.sqrt(1 / 6 + 1 / 2)
standard_errors = round(gains.mean() / (gains.std(ddof=1) * correction), 3)
# %% wrong: does not pair
gains = (scores["old"] - scores["new"]).to_numpy()
correction = np.sqrt(1 / 6 + 1 / 2)
unpaired_sd = np.sqrt(scores["old"].var() + scores["new"].var())
standard_errors = gains.mean() / (unpaired_sd * correction)
# %% wrong: no correction
gains = (scores["old"] - scores["new"]).to_numpy()
standard_errors = gains.mean() / (gains.std(ddof=1) / np.sqrt(6))
# %% wrong: k = J (earns 1)
gains = (scores["old"] - scores["new"]).to_numpy()
standard_errors = gains.mean() / (gains.std(ddof=1) * np.sqrt(1 / 6 + 1 / 5))
# %% wrong: ddof=0 (earns 1)
gains = (scores["old"] - scores["new"]).to_numpy()
correction = np.sqrt(1 / 6 + 1 / 2)
standard_errors = gains.mean() / (gains.std() * correction)


# %% wrong: takes J for the number of repeats (earns 1)
gains = scores.old - scores.new
standard_errors = gains.mean() / gains.std() / np.sqrt(1 / 2 + 1 / 2)
