# %% right: pandas throughout
def plot_calibration(y, p, amount, n_bins):
    table = pd.DataFrame({"p": p * amount, "y": y * amount, "dollars": amount})
    sums = table.groupby(pd.qcut(p, n_bins, labels=False)).sum()
    shares = sums[["p", "y"]].div(sums["dollars"], axis=0)
    ax = shares.plot("p", "y", marker="o", xlabel="Forecast share", ylabel="Actual share")
    ax.axline((0, 0), (0.1, 0.1), color="black")
    return ax, shares["p"], shares["y"]


# %% right: reshapes, and draws with pyplot
def plot_calibration(y, p, amount, n_bins):
    rows = np.argsort(p).reshape(n_bins, -1)
    said, seen = (np.average(v[rows], axis=1, weights=amount[rows]) for v in (p, y))
    plt.figure()
    plt.scatter(said, seen)
    plt.plot([0, max(said)], [0, max(said)], ":")
    plt.xlabel("Forecast")
    plt.ylabel("Actual")
    return plt.gca(), said, seen


# %% right: labels the axes through the figure
def plot_calibration(y, p, amount, n_bins):
    groups = np.argsort(p).reshape(n_bins, -1)
    said, seen = (np.average(v[groups], weights=amount[groups], axis=1) for v in (p, y))
    figure, ax = plt.subplots()
    ax.plot(said, seen, "o", [0, 1], [0, 1])
    figure.supxlabel("Forecast share of dollars")
    figure.supylabel("Actual share of dollars")
    return ax, said, seen


# %% wrong: counts loans, not dollars (earns 1.5)
def plot_calibration(y, p, amount, n_bins):
    table = pd.DataFrame({"p": p, "y": y, "dollars": 1})
    sums = table.groupby(pd.qcut(p, n_bins, labels=False)).sum()
    shares = sums[["p", "y"]].div(sums["dollars"], axis=0)
    ax = shares.plot("p", "y", marker="o", xlabel="Forecast share", ylabel="Actual share")
    ax.axline((0, 0), (0.1, 0.1), color="black")
    return ax, shares["p"], shares["y"]


# %% wrong: bins of equal width (earns 1)
def plot_calibration(y, p, amount, n_bins):
    table = pd.DataFrame({"p": p * amount, "y": y * amount, "dollars": amount})
    sums = table.groupby(pd.cut(p, n_bins, labels=False)).sum()
    shares = sums[["p", "y"]].div(sums["dollars"], axis=0)
    ax = shares.plot("p", "y", marker="o", xlabel="Forecast share", ylabel="Actual share")
    ax.axline((0, 0), (0.1, 0.1), color="black")
    return ax, shares["p"], shares["y"]


# %% wrong: swaps the two results (earns 2)
def plot_calibration(y, p, amount, n_bins):
    table = pd.DataFrame({"p": p * amount, "y": y * amount, "dollars": amount})
    sums = table.groupby(pd.qcut(p, n_bins, labels=False)).sum()
    shares = sums[["p", "y"]].div(sums["dollars"], axis=0)
    ax = shares.plot("p", "y", marker="o", xlabel="Forecast share", ylabel="Actual share")
    ax.axline((0, 0), (0.1, 0.1), color="black")
    return ax, shares["y"], shares["p"]


# %% wrong: no label (earns 2)
def plot_calibration(y, p, amount, n_bins):
    table = pd.DataFrame({"p": p * amount, "y": y * amount, "dollars": amount})
    sums = table.groupby(pd.qcut(p, n_bins, labels=False)).sum()
    shares = sums[["p", "y"]].div(sums["dollars"], axis=0)
    ax = shares.plot("p", "y", marker="o", xlabel="Forecast share")
    ax.axline((0, 0), (0.1, 0.1), color="black")
    return ax, shares["p"], shares["y"]


# %% wrong: returns empty axes (earns 2)
def plot_calibration(y, p, amount, n_bins):
    table = pd.DataFrame({"p": p * amount, "y": y * amount, "dollars": amount})
    sums = table.groupby(pd.qcut(p, n_bins, labels=False)).sum()
    shares = sums[["p", "y"]].div(sums["dollars"], axis=0)
    ax = shares.plot("p", "y", marker="o", xlabel="Forecast share", ylabel="Actual share")
    ax.axline((0, 0), (0.1, 0.1), color="black")
    return plt.subplots()[1], shares["p"], shares["y"]


# %% wrong: returns the figure for the axes (earns 2)
def plot_calibration(y, p, amount, n_bins):
    rows = np.argsort(p).reshape(n_bins, -1)
    said, seen = (np.average(v[rows], axis=1, weights=amount[rows]) for v in (p, y))
    figure, ax = plt.subplots()
    ax.plot(said, seen, "o", [0, 1], [0, 1], ":")
    ax.set(xlabel="Forecast", ylabel="Actual")
    return figure, said, seen
