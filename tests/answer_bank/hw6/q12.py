# %% right: reweights the sample
from sklearn.metrics import precision_score

weights = my_counts.mul([my_percent_bad, 100 - my_percent_bad], axis=0).to_numpy().ravel()
real_precision = 100 * precision_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=weights)
# %% right: step by step, to three decimals
recall, false_alarms = my_counts["flagged"].to_numpy() / 500
bad = my_percent_bad / 100
caught = bad * recall
real_precision = round(100 * caught / (caught + (1 - bad) * false_alarms), 3)
# %% wrong: the sample's precision
recall, false_alarms = my_counts["flagged"].to_numpy() / 500
real_precision = 100 * recall / (recall + false_alarms)
# %% wrong: the recall
recall, false_alarms = my_counts["flagged"].to_numpy() / 500
real_precision = 100 * recall
# %% wrong: forgets that not all loans are good
recall, false_alarms = my_counts["flagged"].to_numpy() / 500
bad = my_percent_bad / 100
caught = bad * recall
real_precision = 100 * caught / (caught + false_alarms)
# %% wrong: a fraction (earns 1)
recall, false_alarms = my_counts["flagged"].to_numpy() / 500
bad = my_percent_bad / 100
caught = bad * recall
real_precision = caught / (caught + (1 - bad) * false_alarms)
