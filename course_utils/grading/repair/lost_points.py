"""What, other than the answer, could be why a question lost points. No code is run to tell."""

from collections.abc import Iterator

from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.cells import grade_id
from course_utils.grading.model.code import names
from course_utils.grading.model.questions import Question
from course_utils.grading.model.uploads import shown
from course_utils.grading.repair.earlier_releases import Differences
from course_utils.grading.repair.finding import Found
from course_utils.grading.repair.recognizing import Candidate
from course_utils.grading.repair.slots import Work
from course_utils.grading.repair.unlocked import unlocked_changes

MOST_FILES = 3


class OtherExplanations:
    def __init__(self, chosen: Candidate, found: Found, assignment: Assignment) -> None:
        self.chosen, self.found, self._differences = chosen, found, Differences(chosen, assignment)

    def doubts(self, question: Question) -> Iterator[Cause]:
        """For a question that has lost points, or has yet to be marked."""
        work, master = self.chosen.work, self.chosen.master
        if not self.chosen.answers:  # A blank notebook has a cause of its own.
            return
        # So that a doubt about one cell does not fall on every question.
        relied_on = _names_relied_on(question, work, master)
        if self.chosen.is_from_a_release and (
            self._differences.touch(question) or self._differences.names & relied_on
        ):
            yield Cause("earlier_release", question=question.name)
        if question.manual:
            return
        for slot, affected in unlocked_changes(work):
            if affected & relied_on:
                yield Cause("given_changed", cell=slot.label, name=min(affected & relied_on))
        files = [file for file in self.found.others if file.may_answer(question, work)]
        for name in [*self.found.overruled, *(file.name for file in files)][:MOST_FILES]:
            yield Cause("work_elsewhere", file=shown(name))


def _names_relied_on(question: Question, work: Work, master: Master) -> frozenset[str]:
    """What its test and its answers read, the model's or the student's, and what made those."""
    own = {question.name, *question.answers}
    code = [(grade_id(c), c.source) for c in master.solved.cells if c.cell_type == "code"]
    code += [(slot.grade_id if (slot := work.slot_of(c)) else "", c.source) for c in work.code()]
    wanted = {*names(source).needs for name, source in code if name in own}
    for _, source in reversed(code):
        if wanted & names(source).sets:
            wanted |= names(source).needs
    return frozenset(wanted)
