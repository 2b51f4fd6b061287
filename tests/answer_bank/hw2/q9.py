# %% right: the capital letter
flaw = "D"
# %% right: the small letter
flaw = "d"
# %% wrong: would compare training scores
flaw = "A"
# %% wrong: believes that the lasso should not be standardized
flaw = "B"
# %% wrong: believes that sharing the folds is a leak
flaw = "C"
