# %% right: scikit-learn's pipeline
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
steps.fit(homes.loc[homes["part"] == "training", ["area"]])
last_price = 200 + 50 * steps.transform(homes[["area"]])[-1, 0]
# %% right: step by step, to three decimals
area = homes["area"].to_numpy()
median = np.nanmedian(area[:6])
filled = np.nan_to_num(area[:6], nan=median)
last_price = round(200 + 50 * (median - filled.mean()) / filled.std(), 3)
# %% wrong: fits on all rows
area = homes["area"].to_numpy()
all_filled = np.nan_to_num(area, nan=np.nanmedian(area))
last_price = 200 + 50 * (all_filled[-1] - all_filled.mean()) / all_filled.std()
# %% wrong: scales before filling
area = homes["area"].to_numpy()
median = np.nanmedian(area[:6])
last_price = 200 + 50 * (median - np.nanmean(area[:6])) / np.nanstd(area[:6])
# %% wrong: the test median
area = homes["area"].to_numpy()
median = np.nanmedian(area[:6])
filled = np.nan_to_num(area[:6], nan=median)
last_price = 200 + 50 * (np.nanmedian(area[6:]) - filled.mean()) / filled.std()
# %% wrong: ddof=1 (earns 1)
area = homes["area"].to_numpy()
median = np.nanmedian(area[:6])
filled = np.nan_to_num(area[:6], nan=median)
last_price = 200 + 50 * (median - filled.mean()) / filled.std(ddof=1)
# %% wrong: fills with the mean
last_price = 200
