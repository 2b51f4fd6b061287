# %% right: the capital letter
huge_alpha_predicts = "B"
# %% right: the small letter
huge_alpha_predicts = "b"
# %% wrong: believes that the intercept is penalized
huge_alpha_predicts = "A"
# %% wrong: has the direction of alpha backwards
huge_alpha_predicts = "C"
# %% wrong: believes that ridge penalizes the number of coefficients
huge_alpha_predicts = "D"
