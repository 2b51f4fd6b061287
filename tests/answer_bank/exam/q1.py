# %% right: adds columns until the rank is full
useful = columns - copies - constants
noise_columns = next(added for added in range(rows) if useful + added + 1 >= rows)
# %% right: step by step, to three decimals
rank = 1 + columns - copies - constants
noise_columns = round(rows - rank, 3)
# %% wrong: forgets the intercept (earns 1)
rank = 1 + columns - copies - constants
noise_columns = rows - rank + 1
# %% wrong: counts every column
noise_columns = rows - 1 - columns
# %% wrong: counts the constants
rank = 1 + columns - copies - constants
noise_columns = rows - rank - constants
# %% wrong: counts the copies
rank = 1 + columns - copies - constants
noise_columns = rows - rank - copies


# %% wrong: keeps one constant column beside the intercept (earns 1)
noise_columns = rows - 1 - (columns - copies - constants + 1)
