# %% right: adds to the log odds
from scipy.special import expit, logit

percent_older = 100 * expit(logit(percent_now / 100) + coefficient * years_older / age_sd)
# %% right: step by step, to three decimals
odds = percent_now / (100 - percent_now)
change = coefficient * years_older / age_sd
percent_older = round(100 / (1 + np.exp(-change) / odds), 3)
# %% wrong: ignores the scaling
odds = percent_now / (100 - percent_now)
percent_older = 100 / (1 + np.exp(-coefficient * years_older) / odds)
# %% wrong: multiplies the probability
change = coefficient * years_older / age_sd
percent_older = percent_now * np.exp(change)
# %% wrong: adds to the probability
change = coefficient * years_older / age_sd
percent_older = percent_now + 100 * change
# %% wrong: a fraction (earns 1)
odds = percent_now / (100 - percent_now)
change = coefficient * years_older / age_sd
percent_older = 1 / (1 + np.exp(-change) / odds)


# %% wrong: moves the log odds the wrong way (earns 1)
from scipy.special import expit, logit

percent_older = 100 * expit(logit(percent_now / 100) - coefficient * years_older / age_sd)
