"""Commands for writing assignments."""

from typing import Annotated

import typer

from course_utils.cli.classroom import AnyAssignment
from course_utils.cli.printing import counted, explain_all, name_all, say
from course_utils.errors import CourseError, command_line
lazy from course_utils.cli.new_assignment import create_assignment
lazy from course_utils.grading.model.assignment import load_assignment
lazy from course_utils.grading.model.course import open_course
lazy from course_utils.kernels import kernel_pool
lazy from course_utils.publish.release.bank_check import banked_code, tested_cells, try_answers


def new(name: Annotated[str, typer.Argument(metavar="NAME", help="Such as hw7.")]) -> None:
    """Start an assignment: a small master in source/NAME/ that releases as it stands."""
    course = open_course()
    master, bank = (path.relative_to(course.root) for path in create_assignment(course, name))
    say(f"Made {master}, with right and wrong answers to try in {bank}.")
    steps = (command_line(step, name) for step in ("check-bank", "release"))
    say(f"Edit them. Next: {', then '.join(steps)}", bold=True)


def check_bank(assignment: AnyAssignment = None) -> None:
    """Grade the answer bank: right answers must earn full marks, and wrong ones must not."""
    course = open_course()
    names = [assignment] if assignment else course.assignment_names()
    loaded = [load_assignment(course, name) for name in names]
    banks = {each: answers for each in loaded if (answers := banked_code(course, each))}
    if not banks:
        raise CourseError(
            "There are no answers to try: put them in tests/answer_bank/<assignment>/<answer id>.py"
            ", each under a line such as `# %% right: how it works` or `# %% wrong: why`."
        )
    faults = []
    with kernel_pool(preload=course.raw_masters(names)) as pool:
        for each, answers in banks.items():
            wrong = []
            for trial in try_answers(course, each, answers, pool):
                what = f"{each.name} {trial.answer.cell} {trial.answer.kind}: {trial.answer.label}"
                faults += [(what, trial.fault)] * bool(trial.fault)
                wrong += [trial] * (not trial.answer.good)
                if trial.fault or not trial.answer.good:
                    say(what)
                    also = f" It also costs {', '.join(trial.spoilt)}." * bool(trial.spoilt)
                    say(f"  {trial.score:g} of {trial.points:g}. {trial.message}{also}")
            named = sum(bool(trial.mistake) for trial in wrong)
            tried = f"{counted(answers, 'answer')} tried"
            say(f"{each.name}: {tried}; {named} of {len(wrong)} wrong ones are named.", bold=True)
            kinds = {(answer.cell, answer.good) for answer in answers}
            thin = [c for c in tested_cells(each) if not {(c, True), (c, False)} <= kinds]
            name_all("No right answer, or no wrong one, for", thin)
    explain_all("Unfair", faults)
    if faults:
        raise typer.Exit(1)


COMMANDS = [new, check_bank]
