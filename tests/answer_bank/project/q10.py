# %% right: scikit-learn's splitter
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

kg, labels = my_plots["harvest_kg"], my_plots["orchard"]
predicted = cross_val_predict(DummyRegressor(), my_plots, kg, groups=labels, cv=LeaveOneGroupOut())
new_orchard_rmse = np.linalg.norm(kg - predicted) / 3
# %% right: step by step, to three decimals
y, group = my_plots["harvest_kg"].to_numpy(), my_plots["orchard"].to_numpy()
squares = (y - [y[group != each].mean() for each in group]) ** 2
new_orchard_rmse = round(np.sqrt(squares.mean()), 3)
# %% wrong: leaves out one plot
y, group = my_plots["harvest_kg"].to_numpy(), my_plots["orchard"].to_numpy()
siblings = (group == group[:, None]) & ~np.eye(9, dtype=bool)
new_orchard_rmse = np.sqrt(np.mean((y - siblings @ y / siblings.sum(axis=1)) ** 2))
# %% wrong: the mean of the whole table
y, group = my_plots["harvest_kg"].to_numpy(), my_plots["orchard"].to_numpy()
new_orchard_rmse = y.std()
# %% wrong: averages the RMSEs
y, group = my_plots["harvest_kg"].to_numpy(), my_plots["orchard"].to_numpy()
squares = (y - [y[group != each].mean() for each in group]) ** 2
new_orchard_rmse = np.mean([np.sqrt(squares[group == each].mean()) for each in set(group)])
# %% wrong: no root
y, group = my_plots["harvest_kg"].to_numpy(), my_plots["orchard"].to_numpy()
squares = (y - [y[group != each].mean() for each in group]) ** 2
new_orchard_rmse = squares.mean()


# %% wrong: root of the sum (earns 1)
new_orchard_rmse = (
    np.sum(
        [
            (r.harvest_kg - my_plots.harvest_kg[my_plots.orchard != r.orchard].mean()) ** 2
            for r in my_plots.itertuples()
        ]
    )
    ** 0.5
)
