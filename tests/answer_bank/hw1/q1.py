# %% right: the capital letter
brochure_shows = "C"
# %% right: the small letter
brochure_shows = "c"
# %% wrong: takes training error for future error
brochure_shows = "A"
# %% wrong: believes that an exact fit needs informative predictors
brochure_shows = "B"
# %% wrong: believes that an exact fit proves a model bad
brochure_shows = "D"
