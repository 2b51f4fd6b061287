# %% right: a dict
splitters = {
    "scans": "GroupKFold",
    "screen": "StratifiedKFold",
    "beds": "TimeSeriesSplit",
    "stay_here": "KFold",
    "stay_elsewhere": "GroupKFold",
}
# %% right: built in steps, in small letters
splitters = dict.fromkeys(["stay_elsewhere", "scans"], "groupkfold")
splitters.update(beds="timeseriessplit", screen="stratifiedkfold", stay_here="kfold")
# %% wrong: stratifies the scans instead of grouping them (earns 2)
splitters = {
    "scans": "StratifiedKFold",
    "screen": "StratifiedKFold",
    "beds": "TimeSeriesSplit",
    "stay_here": "KFold",
    "stay_elsewhere": "GroupKFold",
}
# %% wrong: groups wherever there are groups (earns 2)
splitters = {
    "scans": "GroupKFold",
    "screen": "StratifiedKFold",
    "beds": "TimeSeriesSplit",
    "stay_here": "GroupKFold",
    "stay_elsewhere": "GroupKFold",
}
# %% wrong: believes that one row a patient makes rows independent (earns 2)
splitters = {
    "scans": "GroupKFold",
    "screen": "StratifiedKFold",
    "beds": "TimeSeriesSplit",
    "stay_here": "KFold",
    "stay_elsewhere": "KFold",
}
