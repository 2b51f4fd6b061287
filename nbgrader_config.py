"""nbgrader's settings for this course. `course`, `nbgrader` and Formgrader all read them."""

from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "crossval"
# Work arrives through `course collect`, but Formgrader warns unless it has an exchange folder.
exchange = Path(__file__).resolve().parent / ".course" / "exchange"
exchange.mkdir(parents=True, exist_ok=True)
c.Exchange.root = str(exchange)

# A rubric may stand in any cell, not only in a task. It is cut from the release either way.
c.ClearMarkScheme.enforce_metadata = False

# The zone in which your LMS shows times (by default, this computer's).
# c.Exchange.timezone = "America/Los_Angeles"

# Late work loses nothing until you choose a rule.
# c.AssignLatePenalties.plugin_class = "course_utils.grading.lateness.PercentPerDay"
# c.PercentPerDay.percent = 10
# c.PercentPerDay.grace_minutes = 15
