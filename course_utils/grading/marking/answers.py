"""Students' answers, read from autograded/, and an order in which similar ones are neighbours."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

lazy from scipy.cluster.hierarchy import leaves_list, linkage
lazy from scipy.spatial.distance import squareform
lazy from sklearn.feature_extraction.text import TfidfVectorizer
lazy from sklearn.metrics.pairwise import cosine_distances

from course_utils.grading.model.answer_cells import JsonCell, cell_name, cells_for
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.cells import squeezed
from course_utils.grading.model.course import Course
from course_utils.grading.model.fingerprints import digest
from course_utils.grading.model.questions import Question

COMPARED_CHARACTERS = 4000


@dataclass(frozen=True)
class AnswerSummary:
    digest: str  # Of the cells that the marker is shown.
    text: str  # For comparing.
    stamp: str  # Of the run that wrote the notebook.


class Answers:
    """Those of the whole class to one assignment. A file is read again only when it has changed."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self.assignment = assignment
        self._path = cache(
            lambda student, name: course.folder("autograded", student, assignment.name) / name
        )
        self._read: dict[Path, tuple[object, dict[str, AnswerSummary]]] = {}

    def notebook(self, student: str, question: Question) -> tuple[str, list[JsonCell]]:
        """Its stamp and its cells. What `course grade` did not write has neither."""
        try:
            notebook = json.loads(self._path(student, f"{question.notebook}.ipynb").read_bytes())
            return notebook["metadata"]["graded"], notebook["cells"]
        except OSError, ValueError, KeyError, TypeError:
            return "", []

    def of(self, student: str, question: Question) -> AnswerSummary | None:
        path = self._path(student, f"{question.notebook}.ipynb")
        try:
            file = path.stat()
        except OSError:
            return None
        version = file.st_ino, file.st_mtime_ns, file.st_size
        if path not in self._read or self._read[path][0] != version:
            stamp, cells = self.notebook(student, question)
            questions = self.assignment.master_of(question).questions
            self._read[path] = version, {q.name: summary(q, stamp, cells) for q in questions}
        return self._read[path][1][question.name]


def summary(question: Question, stamp: str, cells: list[JsonCell]) -> AnswerSummary:
    answer, beside = cells_for(question, cells)
    typed = [
        cell["source"] if cell["cell_type"] == "code" else squeezed(cell["source"])
        for cell in answer + beside
    ]
    outputs = [
        output.get("text") or output.get("data") or output.get("ename")
        for cell in (answer + beside if question.manual else [])
        for output in cell.get("outputs", [])
    ]
    typed += [stamp for cell in answer if "files" in cell["metadata"]]  # Those files may differ.
    own = [cell for cell in answer if cell_name(cell) or not question.answers]
    text = " ".join(cell["metadata"].get("typed", cell["source"]) for cell in own)
    return AnswerSummary(digest(question.points, typed, outputs), text[:COMPARED_CHARACTERS], stamp)


@lru_cache(32)
def ranks(different: frozenset[str]) -> dict[str, int]:
    """A place for each text, next to those with the same telling words."""
    texts = sorted(different)
    if len(texts) > 2:
        words = TfidfVectorizer(token_pattern=r"\w+|\S", sublinear_tf=True).fit_transform(texts)
        tree = linkage(squareform(cosine_distances(words), checks=False), "average")
        texts = [texts[index] for index in leaves_list(tree)]
    return {text: place for place, text in enumerate(texts)}
