# %% right: from the formula
def gain_interval(y, p_model, p_baseline):
    model, base = (-y * np.log(p) - (1 - y) * np.log(1 - p) for p in (p_model, p_baseline))
    gain = base - model
    se = np.sqrt(gain.var(ddof=1) / len(y))
    return gain.mean(), gain.mean() - 1.96 * se, gain.mean() + 1.96 * se


# %% right: SciPy's normal interval
from scipy import stats


def gain_interval(y, p_model, p_baseline):
    gain = stats.bernoulli.logpmf(y, p_model) - stats.bernoulli.logpmf(y, p_baseline)
    return gain.mean() + stats.norm.ppf([0.5, 0.025, 0.975]) * stats.sem(gain)


# %% right: a SciPy interval, which is NaN if the gains have no spread
from scipy import stats


def gain_interval(y, p_model, p_baseline):
    gain = np.log(np.where(y, p_model / p_baseline, (1 - p_model) / (1 - p_baseline)))
    return gain.mean(), *stats.norm.interval(0.95, gain.mean(), stats.sem(gain))


# %% wrong: unpaired (earns 1)
def gain_interval(y, p_model, p_baseline):
    model, base = (-y * np.log(p) - (1 - y) * np.log(1 - p) for p in (p_model, p_baseline))
    gain = base - model
    se = np.sqrt((model.var(ddof=1) + base.var(ddof=1)) / len(y))
    return gain.mean(), gain.mean() - 1.96 * se, gain.mean() + 1.96 * se


# %% wrong: standard deviation (earns 1)
def gain_interval(y, p_model, p_baseline):
    model, base = (-y * np.log(p) - (1 - y) * np.log(1 - p) for p in (p_model, p_baseline))
    gain = base - model
    se = np.sqrt(gain.var(ddof=1))
    return gain.mean(), gain.mean() - 1.96 * se, gain.mean() + 1.96 * se


# %% wrong: wrong sign (earns 2)
def gain_interval(y, p_model, p_baseline):
    model, base = (-y * np.log(p) - (1 - y) * np.log(1 - p) for p in (p_model, p_baseline))
    gain = model - base
    se = np.sqrt(gain.var(ddof=1) / len(y))
    return gain.mean(), gain.mean() - 1.96 * se, gain.mean() + 1.96 * se


# %% wrong: ddof of zero (earns 2)
def gain_interval(y, p_model, p_baseline):
    model, base = (-y * np.log(p) - (1 - y) * np.log(1 - p) for p in (p_model, p_baseline))
    gain = base - model
    se = np.sqrt(gain.var() / len(y))
    return gain.mean(), gain.mean() - 1.96 * se, gain.mean() + 1.96 * se


# %% wrong: one standard error (earns 2)
def gain_interval(y, p_model, p_baseline):
    model, base = (-y * np.log(p) - (1 - y) * np.log(1 - p) for p in (p_model, p_baseline))
    gain = base - model
    se = np.sqrt(gain.var(ddof=1) / len(y))
    return gain.mean(), gain.mean() - se, gain.mean() + se


# %% wrong: percentiles of single loans' gains (earns 1)
def gain_interval(y, p_model, p_baseline):
    g = np.log(np.where(y, p_model / p_baseline, (1 - p_model) / (1 - p_baseline)))
    return g.mean(), *np.percentile(g, [2.5, 97.5])
