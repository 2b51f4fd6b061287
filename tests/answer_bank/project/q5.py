# %% right: a list
too_hopeful = [1, 3, 4]
# %% right: by elimination
too_hopeful = set(range(1, 6)) - {2, 5}
# %% wrong: believes that grouped folds cure everything
too_hopeful = [1, 5]
# %% wrong: overlooks the selection
too_hopeful = [1, 3]
# %% wrong: confuses bad tuning with a bad estimate
too_hopeful = [1, 3, 4, 5]
