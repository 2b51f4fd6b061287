"""Run one notebook of a submission, and write in its record what each question earned."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from course_utils.grading.gradebook.records import Record
from course_utils.grading.model.answer_cells import cell_name, cells_for
from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.cells import grade_id, squeezed
from course_utils.grading.model.code import names
from course_utils.grading.model.course import to_run
from course_utils.grading.model.findings import Outcome
from course_utils.grading.model.fingerprints import digest
from course_utils.grading.model.questions import Question
from course_utils.grading.model.stubs import unsolved_cells
from course_utils.grading.model.uploads import Content, shown
from course_utils.grading.repair.finding import Found, files_beside
from course_utils.grading.repair.lost_points import OtherExplanations
from course_utils.grading.repair.rebuilding import MAX_LISTED, Rebuilt, rebuild, with_given_cells
from course_utils.grading.repair.slots import Work, slots_of
from course_utils.grading.scoring.figures import keep_figures
from course_utils.grading.scoring.illustrations import (
    illustrations_of,
    leave_out,
    put_back,
    run_illustrations,
)
from course_utils.grading.scoring.other_machines import lacking, saved_with
from course_utils.grading.scoring.retrying import decided_by_luck, execute_patiently
from course_utils.grading.scoring.verdicts import Result, is_blank, score_notebook
from course_utils.kernels import Ending, Job, ending, execute, tampering


@dataclass
class GradedSubmission:
    record: Record
    notebooks: dict[str, str] = field(default_factory=dict)  # For autograded/.
    blank: set[str] = field(default_factory=set)


class NotebookGrader:
    """For one master, and every student's copy of it."""

    def __init__(self, assignment: Assignment, master: Master, job: Callable[..., Job]) -> None:
        self.assignment, self.master = assignment, master
        self._job = partial(job, names=master.names)
        self._once = threading.Lock()

    def failures(self) -> set[str]:
        """The tests that the master's own solutions fail here, which no student can pass."""
        master = self.master
        job = replace(self._job_for(master.solved), is_trusted=True)
        job = replace(job, notebook=leave_out(job.notebook, illustrations_of(master)))
        executed = execute_patiently(job, master)
        untried = {grade_id(executed.cells[i]) for i in unsolved_cells(master, executed)}
        results = score_notebook(master, executed)
        failed = {name for name, result in results.items() if not result.is_full} - untried
        return {f"{master.name}/{name}" for name in failed}

    def grade(
        self, found: Found, graded: GradedSubmission
    ) -> tuple[NotebookNode, dict[str, Content]]:
        """Fill in `graded`, and give the executed notebook and the files that were beside it."""
        master, record, chosen = self.master, graded.record, found.chosen.get(self.master.name)
        rebuilt = self._rebuilt(found, record)
        theirs = files_beside(chosen.name if chosen else "", found.files)
        replaced = self.assignment.editable & theirs.keys()
        ours = {name: path for name, path in self.assignment.files.items() if name not in replaced}
        job = self._job(rebuilt.notebook, ours, student_files=theirs)
        executed, results = self._run(job, rebuilt)

        answers = [cell for cell in executed.cells if is_solution(cell)]
        blank = {grade_id(cell) for cell in answers if is_blank(cell, master)} - rebuilt.unsure
        graded.blank |= {f"{master.name}/{name}" for name in blank}
        for question in master.questions:
            result = results.setdefault(question.name, _by_hand(question, blank))
            if question.manual and found.others and question.name not in rebuilt.unsure:
                for cell in cells_for(question, executed.cells)[0]:  # It may say "see the PDF".
                    cell["metadata"]["files"] = [shown(f.name) for f in found.others[:MAX_LISTED]]
            is_anywhere = bool(found.others) or question.name in rebuilt.unsure
            _record(record, question, result, executed, is_anywhere)
            if result.score and self._passes_untouched(question, executed):
                rebuilt.doubts.append(Cause("passes_untouched", test=question.name))
        self._doubt_losses(found, results, executed, rebuilt, {*ours, *theirs})

        endings = {*map(ending, executed.cells)}
        if Ending.TIMEOUT in endings:
            record.timed_out_after = job.limits.cell_seconds
            rebuilt.notes.append(f"a cell was stopped after {job.limits.cell_seconds:g} seconds")
        if endings & {Ending.CRASHED, Ending.LIMIT}:
            rebuilt.notes.append("a cell crashed the kernel or ran into a limit")
        where = master.name if len(self.assignment.masters) > 1 else ""
        record.notes += [f"{where}: {note}" if where else note for note in rebuilt.notes]
        record.doubts += [doubt.within(where) for doubt in rebuilt.doubts]
        return executed, {**theirs, **ours}

    def _rebuilt(self, found: Found, record: Record) -> Rebuilt:
        master, chosen = self.master, found.chosen.get(self.master.name)
        work = chosen.work if chosen else Work(slots_of(master))
        # A blank written answer whose 0 was accepted, beside these same files, needs no marker.
        accepted = record.accepted_scores or {}
        settled = any(accepted.get(q.key) == 0 for q in master.questions if q.manual)
        unread = [] if settled else found.unread(chosen.name if chosen else "")
        rebuilt = rebuild(work, master, unread)
        if chosen is None:
            return replace(rebuilt, notes=[], doubts=[Cause("notebook_missing")])
        if not chosen.answers and master.questions:
            if found.has_more:
                rebuilt.doubts.append(Cause("blank_notebook"))
            else:
                rebuilt.notes.append("the notebook is blank")
        return rebuilt

    def _run(self, job: Job, rebuilt: Rebuilt) -> tuple[NotebookNode, dict[str, Result]]:
        master = self.master
        with self._once:
            illustrations = self._illustrations
        job = replace(job, notebook=leave_out(job.notebook, illustrations))
        executed = execute_patiently(job, master)
        if mended := with_given_cells(executed, master):
            job = replace(job, notebook=mended)
            executed = execute_patiently(job, master)
            rebuilt.notes.append(
                "a given cell failed as the student had changed it, so the master's ran too"
            )
        results = score_notebook(master, executed)
        rebuilt.doubts.extend(Cause("tampering", change=shown(c)) for c in tampering(executed))
        rebuilt.doubts.extend(decided_by_luck(job, master, executed, results))
        put_back(executed, illustrations)
        keep_figures(job, master, executed)
        return executed, results

    def _doubt_losses(
        self,
        found: Found,
        results: dict[str, Result],
        executed: NotebookNode,
        rebuilt: Rebuilt,
        files: set[str],
    ) -> None:
        """Ask whether anything but an answer could be why it has less than full marks."""
        chosen = found.chosen.get(self.master.name)
        lost = [q for q in self.master.questions if not results[q.name].is_full]
        tested = [question for question in lost if not question.manual]
        explanations = chosen and OtherExplanations(chosen, found, self.assignment)
        saved = saved_with(found.notebooks[chosen.name]) if chosen and tested else ""
        for question in lost:
            if question in tested:
                _remark(question, results[question.name], rebuilt)
            if explanations:
                rebuilt.doubts.extend(explanations.doubts(question))
            if question in tested:
                for cause, in_doubt in lacking(question, executed, files, saved):
                    if in_doubt:
                        rebuilt.doubts.append(cause)
                    else:
                        rebuilt.notes.append(str(cause))
        if tested:
            rebuilt.doubts.extend(found.doubts_if_failed)

    def _passes_untouched(self, question: Question, executed: NotebookNode) -> bool:
        """Whether a test in the student's kernel gave points for an answer that no cell holds."""
        master = self.master
        if question.name in master.names.judged or not question.answers:
            return False
        own = [c for c in executed.cells if "answers" in c.metadata and c.cell_type == "code"]
        typed = [cell for cell in own if not (is_solution(cell) and is_blank(cell, master))]
        if any(grade_id(cell) in question.answers for cell in typed):
            return False
        wanted = [names(master.sources[name].solved) for name in question.answers]
        asked = set().union(*(each.defines - each.imports for each in wanted))
        if not asked or any(asked & names(cell.source).defines for cell in typed):
            return False
        return not self._blank_results[question.name].score

    @cached_property
    def _illustrations(self) -> dict[str, NotebookNode]:
        return run_illustrations(self._job_for(self.master.blank), self.master)

    @cached_property
    def _blank_results(self) -> dict[str, Result]:
        return score_notebook(self.master, execute(self._job_for(self.master.blank)))

    def _job_for(self, own: NotebookNode) -> Job:
        return self._job(NotebookNode(own, cells=to_run(own.cells)), self.assignment.files)


def _record(
    record: Record, question: Question, result: Result, executed: NotebookNode, is_anywhere: bool
) -> None:
    """`is_anywhere` says that a marker may have gone by any part of what was handed in."""
    record.auto_scores[question.key] = result.score
    record.verdicts[question.key] = [result.outcome, result.message, result.hint]
    if result.findings:
        record.findings[question.key] = list(result.findings)
    record.answers[question.key] = answer_digest(question, executed.cells)
    if question.manual:
        answer, beside = cells_for(question, executed.cells)
        more = [squeezed(c["source"]) for c in answer if not cell_name(c)]
        more += [c["attachments"] for c in answer if "attachments" in c]
        more += [record.work] * is_anywhere
        record.analyses[question.key] = digest([squeezed(c["source"]) for c in beside], *more)


def answer_digest(question: Question, cells: list[Mapping]) -> str:
    """What a mark on this question was given for."""
    if question.answers:
        mine = [cell for cell in cells if grade_id(cell) in question.answers]
    else:
        mine = [cell for cell in cells if cell["metadata"].get("answers") == question.name]
    return digest(question.points, [squeezed("".join(cell["source"])) for cell in mine])


def _by_hand(question: Question, blank: set[str]) -> Result:
    if blank >= {question.name, *question.answers}:
        message = "There is no answer to this question."
        return Result(0.0, question.points, Outcome.NOT_ATTEMPTED, message)
    return Result(None, question.points, Outcome.UNMARKED)


def _remark(question: Question, result: Result, rebuilt: Rebuilt) -> None:
    if result.score is None:
        limits = f"0 to {question.points:g}"
        rebuilt.notes.append(f"{question.name} ended in a number outside {limits}: mark it")
    else:
        names = (*question.answers, question.name)
        rebuilt.doubts.extend(filter(None, map(rebuilt.doubts_if_failed.get, names)))
