"""What the zip's two scripts run. It takes HOME, and then `--rehearse` or the seconds allowed."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]  # As `course` does.
    from course_utils.grading.gradescope.running import rehearse, run_autograder

    if "--rehearse" in sys.argv:
        rehearse(Path(sys.argv[1]))
    else:
        run_autograder(Path(sys.argv[1]), *map(float, sys.argv[2:]))
