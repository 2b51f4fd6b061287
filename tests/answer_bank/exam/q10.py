# %% right: sorts and groups
nested_rmse = nested.sort_values("inner").groupby("fold")["outer"].first().mean()
# %% right: step by step, to three decimals
inner, outer = (nested[name].to_numpy().reshape(3, 3) for name in ("inner", "outer"))
nested_rmse = round(outer[range(3), inner.argmin(axis=1)].mean(), 3)
# %% wrong: chooses by the outer error
inner, outer = (nested[name].to_numpy().reshape(3, 3) for name in ("inner", "outer"))
nested_rmse = outer.min(axis=1).mean()
# %% wrong: reports the inner error
inner, outer = (nested[name].to_numpy().reshape(3, 3) for name in ("inner", "outer"))
nested_rmse = inner.min(axis=1).mean()
# %% wrong: the best α overall
inner, outer = (nested[name].to_numpy().reshape(3, 3) for name in ("inner", "outer"))
nested_rmse = outer.mean(axis=0).min()


# %% wrong: chooses the largest inner error (earns 1)
nested_rmse = nested.outer[nested.groupby("fold").inner.idxmax()].mean()


# %% wrong: the root mean square of the three (earns 1)
nested_rmse = np.sqrt((nested.sort_values("inner").drop_duplicates("fold").outer ** 2).mean())


# %% wrong: the median of the three (earns 1)
nested_rmse = nested.loc[nested.groupby("fold").inner.idxmin()].outer.median()


# %% wrong: one α for all folds, by the inner errors (earns 0)
nested_rmse = nested[nested.alpha == nested.groupby("alpha").inner.mean().idxmin()].outer.mean()
