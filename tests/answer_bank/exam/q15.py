# %% right: a row at a time
best = min(outcomes.itertuples(), key=lambda row: row.FN * miss_cost + row.FP * alarm_cost)
chosen_precision = 100 / (1 + best.FP / best.TP)
# %% right: step by step, to three decimals
tp, fp, fn = (outcomes[name].to_numpy() for name in ("TP", "FP", "FN"))
precision = 100 * tp / (tp + fp)
cheapest = (miss_cost * fn + alarm_cost * fp).argmin()
chosen_precision = round(precision[cheapest], 3)
# %% wrong: the most accurate threshold
tp, fp, fn = (outcomes[name].to_numpy() for name in ("TP", "FP", "FN"))
precision = 100 * tp / (tp + fp)
chosen_precision = precision[(fp + fn).argmin()]
# %% wrong: the recall
tp, fp, fn = (outcomes[name].to_numpy() for name in ("TP", "FP", "FN"))
cheapest = (miss_cost * fn + alarm_cost * fp).argmin()
chosen_precision = 100 * tp[cheapest] / 200
# %% wrong: ignores false alarms
tp, fp, fn = (outcomes[name].to_numpy() for name in ("TP", "FP", "FN"))
precision = 100 * tp / (tp + fp)
chosen_precision = precision[fn.argmin()]
# %% wrong: a fraction (earns 1)
tp, fp, fn = (outcomes[name].to_numpy() for name in ("TP", "FP", "FN"))
precision = 100 * tp / (tp + fp)
cheapest = (miss_cost * fn + alarm_cost * fp).argmin()
chosen_precision = precision[cheapest] / 100
