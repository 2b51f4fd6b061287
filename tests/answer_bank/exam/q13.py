# %% right: pandas
misses = houses.query("part == 'calibration'")["error"].abs()
upper_end = predicted_price + misses.nsmallest(int(np.ceil(0.8 * (len(misses) + 1)))).max()
# %% right: step by step, to three decimals
unseen = houses["error"].to_numpy()[houses["part"] == "calibration"]
upper_end = round(predicted_price + np.sort(np.abs(unseen))[10], 3)
# %% wrong: uses every house
every = np.sort(np.abs(houses["error"]))
upper_end = predicted_price + every[13]
# %% wrong: signed errors
unseen = houses["error"].to_numpy()[houses["part"] == "calibration"]
upper_end = predicted_price + np.sort(unseen)[10]
# %% wrong: off by one (earns 1)
unseen = houses["error"].to_numpy()[houses["part"] == "calibration"]
upper_end = predicted_price + np.sort(np.abs(unseen))[11]
# %% wrong: the margin alone (earns 1)
unseen = houses["error"].to_numpy()[houses["part"] == "calibration"]
upper_end = np.sort(np.abs(unseen))[10]


# %% wrong: uses the training houses (earns 0)
upper_end = predicted_price + houses.query("part == 'training'").error.abs().max()
