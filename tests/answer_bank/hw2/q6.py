# %% right: sign and maximum
def soft_threshold(z, t):
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)


# %% right: subtracts the clipped value
def soft_threshold(z, t):
    return z - np.clip(z, -t, t)


# %% right: three cases
def soft_threshold(z, t):
    return [v - t if v > t else v + t if v < -t else 0 for v in z]


# %% wrong: hard thresholding
def soft_threshold(z, t):
    return np.where(np.abs(z) > t, z, 0)


# %% wrong: loses the sign
def soft_threshold(z, t):
    return np.maximum(np.abs(z) - t, 0)


# %% wrong: lets small values cross zero
def soft_threshold(z, t):
    return z - np.sign(z) * t


# %% wrong: zeroes every negative value
def soft_threshold(z, t):
    return np.maximum(z - t, 0)


# %% wrong: a constant that passes the visible test
def soft_threshold(z, t):
    return np.array([-3, 0, 0, 1])


# %% wrong: np.max for np.maximum
def soft_threshold(z, t):
    return np.sign(z) * np.max(np.abs(z) - t, 0)
