"""Instructor tools that turn the notebooks and masters into what students see."""
