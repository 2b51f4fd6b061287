# %% right: extends the logarithms
logs = np.log(search["alpha"])
furthest_alpha = np.exp(np.polyval(np.polyfit(range(5), logs, 1), 6))
# %% right: step by step, to three decimals
grid = search["alpha"].to_numpy()
ratio = grid[1] / grid[0]
furthest_alpha = round(grid[-1] * ratio**2, 3)
# %% wrong: the wrong side
grid = search["alpha"].to_numpy()
ratio = grid[1] / grid[0]
furthest_alpha = grid[0] / ratio**2
# %% wrong: linear steps
grid = search["alpha"].to_numpy()
furthest_alpha = grid[-1] + 2 * (grid[-1] - grid[-2])
# %% wrong: one step (earns 1)
grid = search["alpha"].to_numpy()
ratio = grid[1] / grid[0]
furthest_alpha = grid[-1] * ratio
# %% wrong: stops at the edge
grid = search["alpha"].to_numpy()
furthest_alpha = grid[-1]


# %% wrong: twice the ratio, not its square (earns 1)
furthest_alpha = search.alpha.max() * 2 * search.alpha[1] / search.alpha[0]
