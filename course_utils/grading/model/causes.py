"""Why a score is not final: the one table of causes, with their wording and their remedies.

The grade table, `course status`, the class report and docs/grading.md are all written from it.
A code and the names of its arguments are stored in gradebooks, so changing either takes a step in
`migrations`. All else may be reworded freely.
"""

from dataclasses import dataclass
from string import Formatter
from typing import Self

from course_utils.errors import quoted

ACCEPT = "course grade {hw} --student {student} --accept"
COLLECT = "course collect {hw} DOWNLOAD.zip"
DUE = 'course due {hw} "DATE TIME"'
GRADE = "course grade {hw}"
HANDED_IN = 'course handed-in {hw} {student} "DATE TIME"'


@dataclass(frozen=True)
class Kind:
    wording: str  # With a {field} for each argument.
    remedy: str
    command: str = ACCEPT  # The one that settles it, after the remedy.
    #: It is about one {question}, and lapses if a marker gives that question all its points.
    lapses: bool = False

    @property
    def arguments(self) -> set[str]:
        return {name for _, name, _, _ in Formatter().parse(self.wording) if name}


KINDS = {
    # Which file holds the work
    "rival_file": Kind(
        "{file} has other answers than {graded}",
        "Compare the two. To grade the other, pick it in the review queue of `course mark`",
    ),
    "scratch_file": Kind(
        "{file} has code that may be needed",
        "See whether the questions that lost points rely on it",
    ),
    "damaged_file": Kind(
        "a damaged file may hold later work",
        "The readable file with the most answers was scored. Ask for the other again",
    ),
    "only_checkpoint": Kind(
        "only a checkpoint holds the work, and it may be out of date",
        "The checkpoint was scored. Ask whether there is a later version",
    ),
    "unlike_release": Kind(
        "{file} does not look like the released notebook",
        "See whether it is work on this assignment",
    ),
    "blank_notebook": Kind(
        "the notebook is blank, but the work may be in another file",
        "Look at the other files, and mark by hand what they answer",
    ),
    "work_elsewhere": Kind(
        "{file} may hold work that the notebook lacks",
        "Only the notebook was scored. Look at the file, and mark by hand what it answers",
    ),
    "earlier_release": Kind(
        "{question} is not as it is released now: the notebook may be from an earlier release",
        "Judge the answer by the question in the student's own file, and overrule the score",
        lapses=True,
    ),
    "notebook_missing": Kind(
        "no notebook was found, so its questions score 0", "Ask for that notebook"
    ),
    "rival_members": Kind(
        "members of the group have different work or marks: {students}",
        "Ask the group whose work is meant",
        "course groups {hw} --use STUDENT",
    ),
    "files_gone": Kind(
        "the submitted files have gone since they were graded",
        "Put them back, unless the score should stand without them",
    ),
    # Which cell holds the answer
    "rival_answers": Kind(
        "there are different answers to {answer}, and the last was tested",
        "Overrule the score if another was meant",
    ),
    "answer_misplaced": Kind(
        "the answer to {answer} may be under {other}", "Read that cell when you mark both"
    ),
    "defined_twice": Kind(
        "{name} is defined in more than one cell",
        "The cells ran in the student's order. Overrule the score if the answer is right",
    ),
    "given_changed": Kind(
        "{name}, which the unlocked {cell} sets, may not be what the question expects",
        "The student changed that cell, or set the name above it. Overrule an unfair score",
    ),
    # How the code ran
    "missing_package": Kind(
        "the code imports {package}, which is not installed here",
        "Install it and grade this student again, or overrule the score",
    ),
    "missing_file": Kind(
        "the code could not open {file}", "Overrule the score if the answer is otherwise right"
    ),
    "other_version": Kind(
        "the code uses {feature}, which may need {needed}; here it ran on {installed}",
        "Overrule the score if the answer is right on the student's versions, such as Colab's",
    ),
    "worked_for_student": Kind(
        "the code raises {error} here, but did not when the student ran it",
        "Overrule the score if the answer is right on their versions, such as Colab's",
    ),
    "not_offered": Kind(
        "the code needs {need}", "Overrule the score if the answer is otherwise right"
    ),
    "luck": Kind(
        "{test} scores differently with other random numbers",
        "Something is unseeded. Decide whether the answer or the test is at fault",
    ),
    "set_order": Kind(
        "{test} scores differently when a set comes in another order",
        "Decide whether the question asked for an order",
    ),
    "tampering": Kind(
        "the code {change}", "The tests as they ran prove nothing: read the code, and mark by hand"
    ),
    "foreign_id": Kind(
        "the numbers were drawn for {id}, which is not known as this student's id",
        "Ask whether it is a slip or another's work. If the roster lacks that id, load it again",
    ),
    "passes_untouched": Kind(
        "{test} passed although its answer is untouched, and it fails in a blank notebook",
        "Find what makes it pass, and overrule the score unless that is an answer",
    ),
    # The master and the marks
    "master_fails": Kind(
        "the master's own solution fails {tests} here: correct the master",
        "Correct the master, or install what it needs",
        GRADE,
    ),
    "stale_mark": Kind(
        "{question} was marked before its answer, points or id changed",
        "The old mark is kept. Mark it again, or confirm it with K on the marking page",
        "course mark {hw}",
    ),
    "mark_too_high": Kind(
        "{question} is marked {mark}, but is worth {points}",
        "Mark it again. Give anything above its points as extra credit",
        "course mark {hw}",
    ),
    # When it was handed in
    "late_without_time": Kind(
        "marked late by {system}, but not by how much: give the time with `course handed-in`",
        "Look up the hand-in time in the LMS",
        HANDED_IN,
    ),
    "late_without_due_date": Kind(
        "marked late by {system}, but not by how much: give a due date with `course due`",
        "Set the due date",
        DUE,
    ),
    "no_hand_in_time": Kind(
        "the late rule needs the hand-in time: "
        "collect again with --sheet, or use `course handed-in`",
        "Look up the hand-in time in the LMS",
        HANDED_IN,
    ),
    "damaged_receipt": Kind(
        ".collected.json is damaged, so it is not known whether the work was late",
        "Collect the latest download again, or give the time with `course handed-in`",
        COLLECT,
    ),
    "draft": Kind(
        "it is a draft in {system}, and was never submitted",
        "Collect again once it is submitted. To count it as it is, give a hand-in time",
        HANDED_IN,
    ),
    # There is no score
    "not_graded": Kind("{why}: run `course grade {assignment}`", "Grade it", GRADE),
    "unplaced": Kind(
        "work that could not be placed may be theirs: collect it with --match",
        "Find out whose it is",
        COLLECT + " --match LMS_ID={student}",
    ),
    "other_assignment": Kind(
        "{file} is the notebook of {assignment}", "Ask for the right file", COLLECT
    ),
    "other_notebook": Kind(
        "{file} does not look like {assignment}", "Ask for the right file", COLLECT
    ),
    "no_notebook": Kind("there is no notebook, only {files}", "Ask for the notebook", COLLECT),
    "unreadable": Kind("{file} {problem}", "It cannot be read: ask for it again", COLLECT),
    "grader_failed": Kind(
        "could not be graded ({error})", "The next run tries again. Report it if it stays", GRADE
    ),
    "earlier_note": Kind("{note}", "An earlier version stored this note: look at the work"),
}


@dataclass(init=False)
class Cause:
    """One reason, such as `Cause("defined_twice", name="rmse")`. `str` gives its wording."""

    code: str
    arguments: dict[str, str]
    notebook: str  # Given only in an assignment of several.

    def __init__(self, code: str, notebook: str = "", **arguments: str) -> None:
        if arguments.keys() != KINDS[code].arguments:
            raise TypeError(f"The cause {code} takes {sorted(KINDS[code].arguments)}.")
        self.code, self.arguments, self.notebook = code, arguments, notebook

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.arguments.items()), self.notebook))

    def __str__(self) -> str:
        where = f"{self.notebook}: " if self.notebook else ""
        return where + self.kind.wording.format_map(self.arguments)

    @property
    def kind(self) -> Kind:
        return KINDS[self.code]

    def within(self, notebook: str) -> Self:
        return type(self)(self.code, notebook, **self.arguments)

    def command(self, assignment: str, student: str) -> str:
        return self.kind.command.format(hw=quoted(assignment), student=quoted(student))


def first_to_settle(causes: list[Cause]) -> Cause:
    """Accepting comes last, since it gives neither a time, a mark nor a file."""
    return min(causes, key=lambda cause: cause.kind.command == ACCEPT)
