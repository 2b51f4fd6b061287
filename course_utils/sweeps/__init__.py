"""How `sweep_alpha` gets its scores.

`linear` fills in those that it can vouch for, from one decomposition or path a fold.
`refit` fills in the rest with scikit-learn.
"""

import numpy as np

Split = tuple[np.ndarray, np.ndarray]
