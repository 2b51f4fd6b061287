# %% right: groups the table
winners = my_folds.loc[my_folds.groupby("fold")["inner"].idxmin()]
honest_rmse = ((winners["outer"] ** 2 * winners["plots"]).sum() / winners["plots"].sum()) ** 0.5
# %% right: step by step, to three decimals
inner, outer, plots = (my_folds[c].to_numpy().reshape(3, 3) for c in ("inner", "outer", "plots"))
chosen, sizes = outer[range(3), inner.argmin(axis=1)], plots[:, 0]
honest_rmse = round(np.sqrt(np.average(chosen**2, weights=sizes)), 3)
# %% wrong: chooses by the outer error
inner, outer, plots = (my_folds[c].to_numpy().reshape(3, 3) for c in ("inner", "outer", "plots"))
chosen, sizes = outer[range(3), inner.argmin(axis=1)], plots[:, 0]
honest_rmse = np.sqrt(np.average(outer.min(axis=1) ** 2, weights=sizes))
# %% wrong: reports the inner error
inner, outer, plots = (my_folds[c].to_numpy().reshape(3, 3) for c in ("inner", "outer", "plots"))
chosen, sizes = outer[range(3), inner.argmin(axis=1)], plots[:, 0]
honest_rmse = np.sqrt(np.average(inner.min(axis=1) ** 2, weights=sizes))
# %% wrong: averages the RMSEs
inner, outer, plots = (my_folds[c].to_numpy().reshape(3, 3) for c in ("inner", "outer", "plots"))
chosen, sizes = outer[range(3), inner.argmin(axis=1)], plots[:, 0]
honest_rmse = chosen.mean()
# %% wrong: weights without squaring
inner, outer, plots = (my_folds[c].to_numpy().reshape(3, 3) for c in ("inner", "outer", "plots"))
chosen, sizes = outer[range(3), inner.argmin(axis=1)], plots[:, 0]
honest_rmse = np.average(chosen, weights=sizes)
# %% wrong: ignores the folds' sizes
inner, outer, plots = (my_folds[c].to_numpy().reshape(3, 3) for c in ("inner", "outer", "plots"))
chosen, sizes = outer[range(3), inner.argmin(axis=1)], plots[:, 0]
honest_rmse = np.sqrt(np.mean(chosen**2))


# %% wrong: no root (earns 1)
chosen = my_folds.sort_values("inner").groupby("fold").first()
honest_rmse = np.average(chosen.outer**2, weights=chosen.plots)
