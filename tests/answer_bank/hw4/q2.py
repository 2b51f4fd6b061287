# %% right: a list
true_statements = [2, 3, 6]
# %% right: a set in another order
true_statements = {6, 3, 2}
# %% wrong: reads C as alpha
true_statements = [1, 2, 3, 6]
# %% wrong: expects zeros from the L2 penalty
true_statements = [2, 3, 4, 6]
# %% wrong: overlooks separation
true_statements = [3, 6]
# %% wrong: trusts shuffling with a rare class
true_statements = [2, 3]
