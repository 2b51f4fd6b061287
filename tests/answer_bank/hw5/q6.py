# %% right: the squared ratio
def alpha_from_prior(sigma, tau):
    return (sigma / tau) ** 2


# %% right: the ratio of the log densities' weights
def alpha_from_prior(sigma, tau):
    on_rss, on_coefficients = 1 / (2 * sigma**2), 1 / (2 * tau**2)
    return on_coefficients / on_rss


# %% wrong: upside down
def alpha_from_prior(sigma, tau):
    return tau**2 / sigma**2


# %% wrong: standard deviations for variances (earns 1)
def alpha_from_prior(sigma, tau):
    return sigma / tau


# %% wrong: the prior's precision alone
def alpha_from_prior(sigma, tau):
    return 1 / tau**2


# %% wrong: a constant that passes the visible test
def alpha_from_prior(sigma, tau):
    return 1


# %% wrong: keeps the two of one density (earns 1)
def alpha_from_prior(sigma, tau):
    return 2 * sigma**2 / tau**2


# %% wrong: the prior's term alone (earns 0)
def alpha_from_prior(sigma, tau):
    return 1 / (2 * tau**2)
