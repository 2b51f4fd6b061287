"""What works on Colab's versions and fails on the grader's is noticed, even with no saved run."""

import json
import os
import subprocess
import traceback

import pytest

from course_utils.grading.scoring.other_machines import VERSION_ERRORS, refused_feature
from tests.platforms import removed_features


def is_noticed(error):
    said = "".join(traceback.format_exception_only(error))
    return type(error).__name__ in VERSION_ERRORS and refused_feature(str(error), said, "")


@pytest.mark.filterwarnings("ignore")
def test_whatever_colab_has_and_we_lack_goes_to_review():
    command = [os.environ["COURSE_COLAB_PYTHON"], "-P", removed_features.__file__]
    working = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    failing = {line: error for line in working if (error := removed_features.error_of(line))}
    print(f"{len(failing)} of {len(working)} lines fail here")
    assert failing.keys() > {*removed_features.HABITS}
    assert {line: error for line, error in failing.items() if not is_noticed(error)} == {}
