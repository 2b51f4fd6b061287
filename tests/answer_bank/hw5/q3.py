# %% right: a list
true_statements = [1, 3, 6]
# %% right: a tuple in another order
true_statements = 6, 1, 3
# %% wrong: believes that the L1 penalty prefers one twin
true_statements = [1, 2, 3, 6]
# %% wrong: reads a zero as no relationship
true_statements = [1, 3, 4, 6]
# %% wrong: believes that a copy cannot change ridge's predictions
true_statements = [1, 3, 5, 6]
