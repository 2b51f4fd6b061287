# %% right: sorts the table
best = my_models.sort_values("validation").iloc[0]
percent_better = (my_baseline - best["validation"]) / my_baseline * 100
# %% right: step by step, to three decimals
training, validation = my_models["training"].to_numpy(), my_models["validation"].to_numpy()
percent = 100 * (1 - validation / my_baseline)
percent_better = round(percent[validation.argmin()], 3)
# %% wrong: chooses by the gap
training, validation = my_models["training"].to_numpy(), my_models["validation"].to_numpy()
percent = 100 * (1 - validation / my_baseline)
percent_better = percent[(validation - training).argmin()]
# %% wrong: chooses by training error
training, validation = my_models["training"].to_numpy(), my_models["validation"].to_numpy()
percent = 100 * (1 - validation / my_baseline)
percent_better = percent[training.argmin()]
# %% wrong: reports the training error
training, validation = my_models["training"].to_numpy(), my_models["validation"].to_numpy()
percent_better = 100 * (1 - training[validation.argmin()] / my_baseline)
# %% wrong: a fraction (earns 1)
training, validation = my_models["training"].to_numpy(), my_models["validation"].to_numpy()
percent = 100 * (1 - validation / my_baseline)
percent_better = percent.max() / 100
# %% wrong: divides by the model's RMSE (earns 1)
best = my_models["validation"].min()
percent_better = round(100 * (my_baseline - best) / best, 3)
