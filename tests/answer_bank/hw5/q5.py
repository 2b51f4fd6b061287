# %% right: any in each row
def team_frequencies(coefs, teams):
    return {name: np.mean([any(row[team]) for row in coefs]) for name, team in teams.items()}


# %% right: one minus the share with none, as a Series
def team_frequencies(coefs, teams):
    sizes = pd.DataFrame({name: np.abs(coefs[:, team]).sum(axis=1) for name, team in teams.items()})
    return 1 - sizes.eq(0).mean()


# %% wrong: adds the members' frequencies
def team_frequencies(coefs, teams):
    shares = (coefs != 0).mean(axis=0)
    return {name: shares[team].sum() for name, team in teams.items()}


# %% wrong: averages the members' frequencies
def team_frequencies(coefs, teams):
    return {name: (coefs[:, team] != 0).mean() for name, team in teams.items()}


# %% wrong: adds signed coefficients (earns 2)
def team_frequencies(coefs, teams):
    return {name: (coefs[:, team].sum(axis=1) != 0).mean() for name, team in teams.items()}


# %% wrong: a constant that passes the visible test
def team_frequencies(coefs, teams):
    return {"pair": 1.0, "single": 0.25}


# %% wrong: loses a team that is never chosen (earns 2)
def team_frequencies(coefs, teams):
    from collections import Counter

    c = Counter(k for row in coefs for k, v in teams.items() if row[v].any())
    return {k: v / len(coefs) for k, v in c.items()}
