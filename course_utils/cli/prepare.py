"""Commands that prepare lectures and assignments, and publish them."""

from pathlib import Path
from typing import Annotated

import typer

from course_utils.cli.common import AnyAssignment, counted, explain_all, name_all, say
from course_utils.errors import CourseError, command_line
lazy from course_utils.cli.new_assignment import create_assignment
lazy from course_utils.grading.model.assignment import load_assignment
lazy from course_utils.grading.model.course import open_course
lazy from course_utils.kernels import kernel_pool
lazy from course_utils.publish.release import releasing
lazy from course_utils.publish.release.bank_check import banked_code, tested_cells, try_answers
lazy from course_utils.publish.release.term_key import set_term_key, term_keys
lazy from course_utils.publish.rerunning import rerun_lectures
lazy from course_utils.publish.site import build as builder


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


def refresh(
    notebooks: Annotated[
        list[str] | None,
        typer.Argument(help="Paths, or how names in notebooks/ start, such as 03. Default: all."),
    ] = None,
) -> None:
    """Run lectures and store their outputs."""
    for path, changed in rerun_lectures(Path.cwd(), notebooks or []).items():
        typer.echo(f"{path.name}: {'outputs stored' if changed else 'unchanged'}")


def release(assignment: AnyAssignment = None) -> None:
    """Check masters, then write the students' versions to release/."""
    for name, changed in releasing.release(Path.cwd(), assignment).items():
        typer.echo(f"{name}: {'released' if changed else 'checked, and unchanged'}")


def term_key(
    key: Annotated[
        str | None, typer.Argument(help="The key to set, or 'new'. Default: show the keys.")
    ] = None,
    assignment: Annotated[
        str | None, typer.Option("--assignment", metavar="HW", help="Change this one alone.")
    ] = None,
) -> None:
    """Show or change the key from which each student's own numbers are drawn."""
    course, changed = open_course(), []
    if assignment is not None:
        course.check_assignment(assignment)
    before = term_keys(course.root)
    if key is not None:
        # Work that is in was done on the old numbers, so only naming the assignment changes them.
        unused = [name for name in before if not course.submitted_folders(name)]
        among = [assignment] if assignment else unused
        changed = set_term_key(course.root, None if key == "new" else key, among)
    for name, keys in term_keys(course.root).items():
        note = f" (was {', '.join(before[name])})" if name in changed else ""
        if key and not assignment and not note:
            note = " (kept, as work has been handed in)"
        typer.echo(f"{name}: {', '.join(keys)}{note}")
    if changed:
        typer.echo("Run `course build`, and give students the new notebooks.")
    if not before:
        typer.echo("No master draws numbers for each student.")


def build(
    assignments: Annotated[
        list[str] | None,
        typer.Option(
            "--assignments",
            "-a",
            metavar="HW,HW",
            help="The assignments that are out, or 'none'. By default those listed in "
            "publish.toml, or else every released one but an exam.",
        ),
    ] = None,
) -> None:
    """Build the site, the slides and the student bundle from the stored outputs."""
    names = ",".join(assignments or []).split(",")
    # A shell completes "hw1" to "release/hw1/".
    chosen = [Path(name.strip()).name for name in names if name.strip() not in ("", "none")]
    built = builder.build(Path.cwd(), chosen if assignments else None)
    contents = built.contents
    for advice in built.advice:
        typer.secho(f"Note: {advice}", fg="yellow", err=True)
    out = ", ".join(assignment.name for assignment in contents.assignments) or "none"
    held_back = f" (held back: {', '.join(contents.held_back)})" if contents.held_back else ""
    typer.echo(f"Lectures:     {len(built.rendered)} of {len(contents.lectures)} rendered")
    typer.echo(f"Assignments:  {out}{held_back}")
    typer.echo(f"Site:         {built.site}")
    typer.echo(f"Bundle:       {built.bundle}")
    typer.echo(f"For a hub:    {built.repository}")


COMMANDS = [new, check_bank, refresh, release, term_key, build]
