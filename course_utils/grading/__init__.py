"""Grading: find → repair → execute → record → feedback, on nbgrader's gradebook and folders.

`run.grade` is the way in. Nothing is imported here, so that kernels can warm up while nbgrader
loads.
"""
