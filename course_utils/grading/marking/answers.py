"""Students' answers, read from autograded/, and an order in which similar ones are neighbours."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

lazy from scipy.cluster.hierarchy import leaves_list, linkage
lazy from scipy.spatial.distance import squareform
lazy from sklearn.feature_extraction.text import TfidfVectorizer
lazy from sklearn.metrics.pairwise import cosine_distances

from course_utils.grading.model.answer_cells import JsonCell, cells_for
from course_utils.grading.model.assignment import Master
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
    """One notebook of the whole class. A file is read again only when it has changed."""

    def __init__(self, course: Course, assignment: str, master: Master) -> None:
        self._course, self._assignment, self._master = course, assignment, master
        self._paths: dict[str, Path] = {}
        self._read: dict[str, tuple[object, dict[str, AnswerSummary]]] = {}

    def notebook(self, student: str) -> tuple[str, list[JsonCell]]:
        """Its stamp and its cells. What `course grade` did not write has neither."""
        try:
            notebook = json.loads(self._path(student).read_bytes())
            return notebook["metadata"]["graded"], notebook["cells"]
        except OSError, ValueError, KeyError, TypeError:
            return "", []

    def of(self, student: str, question: Question) -> AnswerSummary | None:
        try:
            file = self._path(student).stat()
        except OSError:
            return None
        version = file.st_ino, file.st_mtime_ns, file.st_size
        if student not in self._read or self._read[student][0] != version:
            stamp, cells = self.notebook(student)
            answers = {q.name: summary(q, stamp, cells) for q in self._master.questions}
            self._read[student] = version, answers
        return self._read[student][1][question.name]

    def _path(self, student: str) -> Path:
        if student not in self._paths:
            folder = self._course.folder("autograded", student, self._assignment)
            self._paths[student] = folder / f"{self._master.name}.ipynb"
        return self._paths[student]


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
    text = " ".join(cell["metadata"].get("typed", cell["source"]) for cell in answer)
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
