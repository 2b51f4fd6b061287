# %% right: the capital letter
best_row = "C"
# %% right: the small letter
best_row = "c"
# %% wrong: chooses by training error
best_row = "A"
# %% wrong: stops before the validation error has turned
best_row = "B"
# %% wrong: chooses the smallest gap
best_row = "D"
# %% wrong: takes the largest RMSE, as if it were a score
best_row = "E"
