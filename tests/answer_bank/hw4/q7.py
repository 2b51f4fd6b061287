# %% right: masks over the positions
def forward_splits(weeks, first, delay):
    rows = np.arange(len(weeks))
    predicted = [week for week in np.unique(weeks) if week >= first]
    return [(rows[weeks <= week - delay], rows[weeks == week]) for week in predicted]


# %% right: cuts the sorted order, as a generator
def forward_splits(weeks, first, delay):
    order = np.argsort(weeks)
    for week in range(first, max(weeks) + 1):
        known, start, stop = np.searchsorted(weeks[order], [week - delay + 1, week, week + 1])
        if start < stop:
            yield list(order[:known]), list(order[start:stop])


# %% wrong: ignores the delay (earns 2)
def forward_splits(weeks, first, delay):
    predicted = np.unique(weeks[weeks >= first])
    return [(np.flatnonzero(weeks < t), np.flatnonzero(weeks == t)) for t in predicted]


# %% wrong: trains on all the other weeks
def forward_splits(weeks, first, delay):
    predicted = np.unique(weeks[weeks >= first])
    return [(np.flatnonzero(weeks != t), np.flatnonzero(weeks == t)) for t in predicted]


# %% wrong: sorts the weeks and loses the positions (earns 3)
def forward_splits(weeks, first, delay):
    weeks.sort()
    predicted = np.unique(weeks[weeks >= first])
    return [(np.flatnonzero(weeks <= t - delay), np.flatnonzero(weeks == t)) for t in predicted]


# %% wrong: keeps the empty weeks (earns 3)
def forward_splits(weeks, first, delay):
    predicted = range(first, weeks.max() + 1)
    return [(np.flatnonzero(weeks <= t - delay), np.flatnonzero(weeks == t)) for t in predicted]


# %% wrong: a constant that passes the visible test
def forward_splits(weeks, first, delay):
    return [([0, 1], [2]), ([0, 1, 2], [3])]


# %% wrong: masks for positions (earns 3)
def forward_splits(weeks, first, delay):
    return [(weeks <= week - delay, weeks == week) for week in np.unique(weeks[weeks >= first])]


# %% wrong: starts after the first week (earns 3)
def forward_splits(weeks, first, delay):
    return [
        (np.flatnonzero(weeks <= week - delay), np.flatnonzero(weeks == week))
        for week in np.unique(weeks[weeks > first])
    ]


# %% wrong: np.where tuple not unpacked (earns 3)
def forward_splits(weeks, first, delay):
    out = []
    for t in np.unique(weeks):
        if t >= first:
            out.append((np.where(weeks <= t - delay), np.where(weeks == t)))
    return out


# %% wrong: waits a week too long (earns 3)
def forward_splits(weeks, first, delay):
    rows = np.arange(len(weeks))
    return [(rows[weeks < t - delay], rows[weeks == t]) for t in sorted(set(weeks)) if t >= first]


# %% wrong: waits a week too long, and trains on one week only (earns 0)
def forward_splits(weeks, first, delay):
    rows, due = np.arange(len(weeks)), weeks + delay + 1
    return [(rows[due == t], rows[weeks == t]) for t in sorted(set(weeks)) if t >= first]


# %% wrong: takes a set of weeks to be sorted (earns 3)
def forward_splits(weeks, first, delay):
    return [
        (np.flatnonzero(weeks <= week - delay), np.flatnonzero(weeks == week))
        for week in set(weeks)
        if week >= first
    ]


# %% wrong: looks for `first` among the weeks that have rows (earns 3)
def forward_splits(weeks, first, delay):
    present = sorted(set(weeks))
    return [
        (np.flatnonzero(weeks <= week - delay), np.flatnonzero(weeks == week))
        for week in present[present.index(first) :]
    ]
