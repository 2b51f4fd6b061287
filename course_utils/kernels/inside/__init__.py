"""What runs inside each IPython kernel, before the notebook does.

The kernel may belong to another environment, so this package is loaded by its path, imports only
itself and the standard library, and keeps to syntax that older Pythons read. The modules of the
judge's line load only for tests that use `checks`, and so may use NumPy and pandas as it does.
"""

from __future__ import annotations

import sys
from typing import Any

from . import laptop_commands, output, shortcuts
from .cell_reports import CellReporter
from .direct import run_directly
from .tampering import Watch

ANSWER_CALLS = "# The judge is calling.\n__import__('_course_inside').answerer.serve()"
START_AFRESH = "# The next submission.\n__import__('_course_inside').start_afresh({})"

#: In a student's kernel, its end of the line to the judge.
answerer: Any = None
#: In the judge, forgets one submission and takes the seed of the next.
start_afresh: Any = None


def install(shell: Any, settings: dict[str, Any]) -> None:
    global answerer
    laptop_commands.make_harmless(shell, graded=settings["graded"], confined=settings["confined"])
    shortcuts.take(shell)
    if settings["graded"] and "matplotlib.pyplot" in sys.modules:
        shortcuts.draw_once(shell, sys.modules["matplotlib.pyplot"])
    if settings["graded"]:
        shortcuts.show_estimators_as_text()
    if not settings["displays"]:
        shortcuts.draw_nothing(shell)
    output.shorten_tracebacks(shell)
    printing = output.limit(shell, settings["text_characters"], settings["message_bytes"])
    reporter = CellReporter(shell, settings, printing.reset)
    if settings["is_judge"]:
        _become_judge(shell, reporter, settings)
    elif settings["pipes"]:
        from .answering import Answerer

        answerer = Answerer(settings["pipes"], shell.user_ns)
        run_directly(shell, reporter, lambda source: source == ANSWER_CALLS)
    if settings["watched"]:
        reporter.watch = Watch(shell, settings["imported"], settings["helpers"])


def _become_judge(shell: Any, reporter: CellReporter, settings: dict[str, Any]) -> None:
    global start_afresh
    from course_utils import checks

    from .judging import Asker

    run_directly(shell, reporter, lambda source: True)
    variables = dict(shell.user_ns)

    def afresh(seed: int | None) -> None:
        shell.user_ns.clear()
        shell.user_ns.update(variables)
        checks.test(lambda: None)()  # In place of the last submission's report.
        if reporter.randomness and seed is not None:
            reporter.randomness.restart(seed)
        reporter.judge = checks.answers.students_process = Asker(settings["pipes"])

    start_afresh = afresh
    afresh(settings["seed"])
