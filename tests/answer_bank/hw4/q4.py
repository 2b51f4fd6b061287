# %% right: a list
leaky_steps = [3, 5]
# %% right: an array in another order
leaky_steps = np.array([5, 3])
# %% wrong: believes that only the outcomes can leak
leaky_steps = [5]
# %% wrong: blames everything before the split
leaky_steps = [1, 2, 3, 4, 5]
# %% wrong: takes a patient's own median for a leak
leaky_steps = [2, 3, 5]
