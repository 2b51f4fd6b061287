# %% right: half a power of ten below the best
second_alpha = my_search.set_index("alpha").mean(axis=1).idxmin() / 10**0.5
# %% right: step by step, to three decimals
grid, errors = my_search["alpha"].to_numpy(), my_search.to_numpy()[:, 1:]
best = errors.mean(axis=1).argmin()
second_alpha = round(np.geomspace(grid[best - 1], grid[best + 1], 5)[1], 3)
# %% wrong: a linear grid
grid, errors = my_search["alpha"].to_numpy(), my_search.to_numpy()[:, 1:]
best = errors.mean(axis=1).argmin()
second_alpha = np.linspace(grid[best - 1], grid[best + 1], 5)[1]
# %% wrong: chooses by one fold
grid, errors = my_search["alpha"].to_numpy(), my_search.to_numpy()[:, 1:]
lucky = errors.min(axis=1).argmin()
second_alpha = np.geomspace(grid[lucky - 1], grid[lucky + 1], 5)[1]
# %% wrong: takes the third value (earns 1)
grid, errors = my_search["alpha"].to_numpy(), my_search.to_numpy()[:, 1:]
best = errors.mean(axis=1).argmin()
second_alpha = grid[best]
