# %% right: a threshold from the costs
threshold = my_missed_profit / (my_missed_profit + my_loss)
lowest_expected_cost = sum(
    (1 - risk) * my_missed_profit if risk > threshold else risk * my_loss for risk in my_risks
)
# %% right: step by step, to three decimals
approving, refusing = my_risks * my_loss, (1 - my_risks) * my_missed_profit
lowest_expected_cost = round(np.minimum(approving, refusing).sum(), 3)
# %% wrong: the default threshold
approving, refusing = my_risks * my_loss, (1 - my_risks) * my_missed_profit
lowest_expected_cost = np.where(my_risks > 0.5, refusing, approving).sum()
# %% wrong: swaps the costs
approving, refusing = my_risks * my_loss, (1 - my_risks) * my_missed_profit
swapped = my_loss / (my_loss + my_missed_profit)
lowest_expected_cost = np.where(my_risks > swapped, refusing, approving).sum()
# %% wrong: every refusal costs
approving, refusing = my_risks * my_loss, (1 - my_risks) * my_missed_profit
lowest_expected_cost = np.where(approving > refusing, my_missed_profit, approving).sum()
# %% wrong: the mean (earns 1)
approving, refusing = my_risks * my_loss, (1 - my_risks) * my_missed_profit
lowest_expected_cost = np.minimum(approving, refusing).mean()
# %% wrong: refusal costs the whole profit
lowest_expected_cost = np.minimum(my_risks * my_loss, my_missed_profit).sum()
