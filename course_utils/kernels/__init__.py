"""Run notebooks in real Jupyter kernels: warm, in parallel, within limits and confined."""

lazy from course_utils.kernels.confinement import why_no_confinement
lazy from course_utils.kernels.execution import execute
lazy from course_utils.kernels.job import (
    Ending,
    Job,
    JudgedTest,
    Limits,
    MastersNames,
    drew_unseeded,
    ending,
    parts,
    tampering,
)
lazy from course_utils.kernels.pool import kernel_pool
lazy from course_utils.kernels.shadows import is_installed, module_names

__all__ = [
    "Ending",
    "Job",
    "JudgedTest",
    "Limits",
    "MastersNames",
    "drew_unseeded",
    "ending",
    "execute",
    "is_installed",
    "kernel_pool",
    "module_names",
    "parts",
    "tampering",
    "why_no_confinement",
]
