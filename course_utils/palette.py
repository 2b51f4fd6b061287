"""Okabe and Ito's colour-blind-safe colours, and the roles that they play in the course."""

BLUE, VERMILION, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY = "#E69F00", "#56B4E9"
INK, GREY, LIGHT = "#22272e", "#636c76", "#e3e6ea"

PALETTE = [BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, INK]
TRAIN, VALIDATION = BLUE, VERMILION
