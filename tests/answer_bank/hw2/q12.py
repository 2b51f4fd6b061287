# %% right: scikit-learn's ridge
from sklearn.linear_model import Ridge

line = Ridge(my_alpha).fit(my_patients[["dose"]].to_numpy(), my_patients["response"])
response_at_12 = line.predict([[12]])
# %% right: step by step, to three decimals
x, y = my_patients["dose"].to_numpy(), my_patients["response"].to_numpy()
centred = x - x.mean()
slope = centred @ y / (centred @ centred + my_alpha)
response_at_12 = round(y.mean() + slope * (12 - x.mean()), 3)
# %% wrong: does not centre
x, y = my_patients["dose"].to_numpy(), my_patients["response"].to_numpy()
response_at_12 = 12 * (x @ y) / (x @ x + my_alpha)
# %% wrong: keeps the least-squares intercept
x, y = my_patients["dose"].to_numpy(), my_patients["response"].to_numpy()
centred = x - x.mean()
slope = centred @ y / (centred @ centred + my_alpha)
plain_slope = centred @ y / (centred @ centred)
response_at_12 = y.mean() - plain_slope * x.mean() + 12 * slope
# %% wrong: no penalty
x, y = my_patients["dose"].to_numpy(), my_patients["response"].to_numpy()
centred = x - x.mean()
plain_slope = centred @ y / (centred @ centred)
response_at_12 = y.mean() + plain_slope * (12 - x.mean())
# %% wrong: intercept is mean response, dose not centred at prediction (earns 1)
x, r = my_patients["dose"], my_patients["response"]
slope = ((x - x.mean()) * (r - r.mean())).sum() / (((x - x.mean()) ** 2).sum() + my_alpha)
response_at_12 = r.mean() + slope * 12
# %% wrong: means instead of sums, so alpha is n times too strong
x, r = my_patients["dose"], my_patients["response"]
slope = ((x - x.mean()) * (r - r.mean())).mean() / (((x - x.mean()) ** 2).mean() + my_alpha)
response_at_12 = r.mean() + slope * (12 - x.mean())


# %% wrong: leaves `Ridge` at its default α (earns 1)
from sklearn.linear_model import Ridge

response_at_12 = Ridge().fit(my_patients[["dose"]].values, my_patients.response).predict([[12]])[0]
