"""Run notebooks in real Jupyter kernels: warm, in parallel, within limits and confined."""

from course_utils.kernels.execution import execute, kernel_pool, why_no_confinement
from course_utils.kernels.job import Ending, Job, Limits, ending, tampering

__all__ = [
    "Ending",
    "Job",
    "Limits",
    "ending",
    "execute",
    "kernel_pool",
    "tampering",
    "why_no_confinement",
]
