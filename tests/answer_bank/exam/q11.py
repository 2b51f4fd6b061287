# %% right: fits scikit-learn's elastic net
from sklearn.linear_model import ElasticNet

net = ElasticNet(alpha=strength, l1_ratio=l1_ratio, tol=1e-12)
first_coefficient = net.fit([[1, 1], [-1, -1]], [alone, -alone]).coef_[0]
# %% right: step by step, to three decimals
l1, l2 = strength * l1_ratio, strength * (1 - l1_ratio)
first_coefficient = round((alone - l1) / (2 + l2), 3)
# %% wrong: one column takes all
l1, l2 = strength * l1_ratio, strength * (1 - l1_ratio)
first_coefficient = (alone - l1) / (1 + l2)
# %% wrong: halves the single fit
l1, l2 = strength * l1_ratio, strength * (1 - l1_ratio)
first_coefficient = (alone - l1) / (1 + l2) / 2
# %% wrong: the sum (earns 1)
l1, l2 = strength * l1_ratio, strength * (1 - l1_ratio)
first_coefficient = 2 * (alone - l1) / (2 + l2)
# %% wrong: no L1 penalty
l1, l2 = strength * l1_ratio, strength * (1 - l1_ratio)
first_coefficient = alone / (2 + l2)


# %% wrong: adds the threshold (earns 1)
first_coefficient = (alone + strength * l1_ratio) / (2 + strength * (1 - l1_ratio))
