"""The private parts of other projects that kernels/inside/private_apis.py uses are still there."""

import json
import re
from importlib import metadata
from pathlib import Path
from pkgutil import resolve_name

import pandas as pd
import pytest

from course_utils.kernels.inside import private_apis

SHELL, KERNEL = "ipykernel.zmqshell:ZMQInteractiveShell", "ipykernel.ipkernel:IPythonKernel"
PARTS = [
    f"{private_apis.NUMPY_ASSERTS}:assert_array_compare",
    f"{private_apis.PANDAS_ASSERTS}:assert_frame_equal",
    f"{private_apis.NUMPY_UNPICKLER}:__generator_ctor",
    *(f"{module}:check_random_state" for module in private_apis.IDLE_SEEDS),
    f"{SHELL}._run_cell",
    f"{SHELL}._showtraceback",
    f"{SHELL}._tee",
    f"{SHELL}._format_exception_for_storage",
    f"{KERNEL}._execute_sleep",
    "ipykernel.ipkernel:_accepts_parameters",
    "matplotlib.pyplot:_draw_all_if_interactive",
    "matplotlib.axis:Axis._update_ticks",
    "matplotlib.axis:Axis._get_ticklabel_bboxes",
    "numpy.random.bit_generator:randbits",
    "sklearn.utils.parallel:_get_threadpool_controller",
    "sklearn.utils.validation:_get_feature_names",
    "nbgrader.nbgraderformat.common:jsonschema.validate",
    "multiprocessing.heap:Arena._dir_candidates",
    "_multiprocessing:SemLock._rebuild",
]


@pytest.mark.parametrize("part", PARTS)
def test_a_private_part_has_not_moved(part):
    try:
        resolve_name(part)
    except ImportError, AttributeError:
        pytest.fail(f"{part} has moved: mend its use in {private_apis.__name__}.", pytrace=False)


@pytest.mark.parametrize("package", ["jupyterlite-pyodide-kernel", "plotly"])
def test_an_extension_still_names_its_script_under_the_private_key(package):
    manifest = next(
        file
        for file in metadata.files(package)
        if file.name == "package.json" and "labextensions" in file.parts
    )
    try:
        script = private_apis.how_to_load(json.loads(manifest.read_text()))["load"]
    except KeyError as key:
        pytest.fail(f"{key} has moved in {manifest}: mend `how_to_load`.", pytrace=False)
    assert (manifest.locate().parent / script).is_file()


def test_a_frame_still_keeps_its_columns_types_in_its_manager():
    frame = pd.DataFrame({"a": [1.0], "b": ["x"], "c": [2], "d": [3.0]})
    assert private_apis.column_types(frame) == tuple(frame.dtypes)


def test_every_private_name_in_the_module_is_tested():
    private = re.compile(r"\b_[a-z]\w+")
    used = private.findall(Path(private_apis.__file__).read_text())
    assert set(used) == {*private.findall(" ".join(PARTS)), "_build", "_mgr"}
