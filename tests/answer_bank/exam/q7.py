# %% right: scikit-learn's nearest neighbour
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

nearest, pressure = KNeighborsRegressor(1), visits["pressure"]
predicted = cross_val_predict(
    nearest, visits[["weight"]], pressure, groups=visits["patient"], cv=GroupKFold(3)
)
new_patient_rmse = np.linalg.norm(pressure - predicted) / 6**0.5
# %% right: step by step, to three decimals
who, x, y = (visits[name].to_numpy() for name in ("patient", "weight", "pressure"))
distances = np.abs(x - x[:, None])
misses = y - y[np.where(who == who[:, None], np.inf, distances).argmin(axis=1)]
new_patient_rmse = round(np.sqrt(np.mean(misses**2)), 3)
# %% wrong: splits a patient's visits
who, x, y = (visits[name].to_numpy() for name in ("patient", "weight", "pressure"))
distances = np.abs(x - x[:, None])
own_misses = y - y[np.where(distances == 0, np.inf, distances).argmin(axis=1)]
new_patient_rmse = np.sqrt(np.mean(own_misses**2))
# %% wrong: the training error
new_patient_rmse = 0
# %% wrong: the mean absolute error
who, x, y = (visits[name].to_numpy() for name in ("patient", "weight", "pressure"))
distances = np.abs(x - x[:, None])
misses = y - y[np.where(who == who[:, None], np.inf, distances).argmin(axis=1)]
new_patient_rmse = np.abs(misses).mean()
# %% wrong: no root (earns 1)
who, x, y = (visits[name].to_numpy() for name in ("patient", "weight", "pressure"))
distances = np.abs(x - x[:, None])
misses = y - y[np.where(who == who[:, None], np.inf, distances).argmin(axis=1)]
new_patient_rmse = np.mean(misses**2)


# %% wrong: mean of fold RMSEs (earns 1)
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

new_patient_rmse = -cross_val_score(
    KNeighborsRegressor(1),
    visits[["weight"]],
    visits.pressure,
    groups=visits.patient,
    cv=LeaveOneGroupOut(),
    scoring="neg_root_mean_squared_error",
).mean()
