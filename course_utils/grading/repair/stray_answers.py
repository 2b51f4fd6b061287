"""Look for a blank answer that is marked by hand in the rest of the notebook.

Whatever the student has typed that is neither given nor working code is a remark. The less a remark
looks like part of a program, the further from the question it may be and still be its answer.
"""

import ast
import io
import keyword
import re
import tokenize
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum, auto

from course_utils.grading.model.cells import squeezed
from course_utils.grading.model.code import BUILTINS, is_code, names, parse, tree_of
from course_utils.grading.model.questions import HEADING
from course_utils.grading.repair.matching import added_text
from course_utils.grading.repair.reading import StudentCell
from course_utils.grading.repair.rewording import Added, is_reworded
from course_utils.grading.repair.slots import Role, Slot, Work

MAX_LINE = 300  # Characters that are looked at, of one line.
SENTENCE = 4  # Words.
#: A letter of a script that puts no spaces between words: Thai to Burmese, Khmer, CJK.
UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]")
LETTERS = re.compile(r"[^\W\d_]+")
NAME = rf"\b(?!(?:{'|'.join(keyword.kwlist)})\b)[^\W\d]\w*"
TWO_NAMES = re.compile(rf"{NAME} {NAME}")  # Code never has them side by side.
LIKE_CODE = re.compile(rf"[=()\[\]]|:$|^(?:{'|'.join(keyword.kwlist)})\b")
CALL_OR_PICTURE = re.compile(r"[\w\]]\(|<img")
QUESTION = r"(?:q|question|ex|exercise|problem|part|task|answer)[ ._#]{0,2}"


class Reach(IntEnum):
    """Where a remark may be an answer, if it does not name the question."""

    NOWHERE = auto()
    BESIDE = auto()  # Between the question and whatever comes before or after its answer cell.
    NEARBY = auto()  # From the answer above to the answer below.
    ANYWHERE = auto()


@dataclass(frozen=True)
class Remark:
    text: str
    reach: Reach
    cell: StudentCell
    place: int  # The slot that the cell is, or is under.


def stray_answers(work: Work) -> dict[Slot, list[Remark]]:
    """For each blank answer that no test reads, what the student may have meant for it."""
    blank = [slot for slot in work.unanswered() if slot.kind != "code" or slot.graded]
    kinds = {slot.kind for slot in blank}
    remarks = {kind: list(_Reader(work, kind == "code").remarks()) for kind in kinds}
    return {slot: _meant_for(slot, remarks[slot.kind], work) for slot in blank}


def _meant_for(slot: Slot, remarks: list[Remark], work: Work) -> list[Remark]:
    answers = [each.index for each in work.slots_for(Role.ANSWER)]
    first = max((index for index in answers if index < slot.index), default=-1)
    last = min((index for index in answers if index > slot.index), default=len(work.slots))
    beside, label = set(work.near(slot)), _label(slot, work.slots[first + 1 : slot.index])

    def reaches(remark: Remark) -> bool:
        if remark.cell in beside:
            return remark.reach >= Reach.BESIDE
        return remark.reach >= (Reach.NEARBY if first <= remark.place <= last else Reach.ANYWHERE)

    cells = {each.cell for each in remarks if reaches(each) or label.search(each.text)}
    return [each for each in remarks if each.cell in cells]


def _label(slot: Slot, above: list[Slot]) -> re.Pattern[str]:
    """What a student may call the question: its id, or the number in its heading."""
    headings = [h for each in above if each.role is Role.TEXT for h in HEADING.findall(each.text)]
    numbers = re.findall(r"\d+(?:\.\d+)*", " ".join([*headings[-1:], slot.label]))
    labels = [re.escape(slot.label), *(QUESTION + re.escape(each) for each in numbers[:1])]
    labels += [rf"^{re.escape(each)}[.):]" for each in numbers[:1]]
    return re.compile(rf"(?<![a-z\d])(?:{'|'.join(labels)})(?!\d)", re.IGNORECASE | re.MULTILINE)


class _Lines:
    """The lines of a given text, also as they were before their spelling was corrected."""

    def __init__(self, text: str) -> None:
        self._by_shape: dict[str, set[str]] = defaultdict(set)
        for line in map(_bare, ["", *text.splitlines()]):
            self._by_shape[LETTERS.sub("a", line)].add(line)

    def __contains__(self, line: str) -> bool:
        line = _bare(line)
        alike = self._by_shape.get(LETTERS.sub("a", line), set())
        return line in alike or not all(is_reworded(each, line, Added.NOWHERE) for each in alike)


class _Reader:
    def __init__(self, work: Work, wants_code: bool) -> None:
        self.work, self.wants_code = work, wants_code
        self.given = _Lines("\n".join(slot.text for slot in work.slots))
        theirs = [cell.source for cell in work.code()]
        ours = [slot.text for slot in work.slots if slot.kind == "code"]
        self.defined = {*names(source).defines for source in theirs + ours}
        self.asked = {*slot.targets for slot in work.slots}
        self.asked |= {*re.findall(r"\w+", "\n".join(ours))}
        self.needed = self.asked | self._read_in(theirs)

    @staticmethod
    def _read_in(sources: list[str]) -> set[str]:
        nodes = (node for source in sources for node in ast.walk(tree_of(source)))
        return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}

    def remarks(self) -> Iterator[Remark]:
        place = -1
        for cell in self.work.typed:
            slot = self.work.slot_of(cell)
            place = slot.index if slot else place
            if slot and squeezed(cell.source) in ("", slot.squeezed):
                continue
            if self.work.stamp.has(squeezed(cell.source)):  # As an earlier release had it.
                continue
            role = slot.role if slot else None
            if slot is None and place >= 0 and _is_task(self.work.slots[place]):
                most = Reach.BESIDE  # What is under a task answers that task.
            elif slot and (_is_task(slot) or (role is Role.ANSWER and slot.kind != "code")):
                most = Reach.NOWHERE  # A marker reads it where it is.
            elif role is Role.ANSWER or (slot and role is Role.TEXT and not added_text(cell, slot)):
                most = Reach.NEARBY  # It is more likely about the question that it is in.
            else:
                most = Reach.ANYWHERE
            if self.wants_code and not CALL_OR_PICTURE.search(cell.source):
                most = min(most, Reach.NEARBY)
            read = self._in_code if cell.kind == "code" else self._in_text
            for text, reach in read(cell, slot):
                yield Remark(text, min(reach, most), cell, place)

    def _in_text(self, cell: StudentCell, slot: Slot | None) -> Iterator[tuple[str, Reach]]:
        """Any change counts: a tick in a table, a word in bold, a choice that was deleted."""
        ours = slot.text if slot else ""
        given = _Lines(ours)
        new = "\n".join(line for line in cell.source.splitlines() if line not in given)
        is_cut = len(cell.source.split()) < len(ours.split())
        if text := (new or (cell.source if is_cut or not slot else "")).strip():
            yield text, Reach.ANYWHERE

    def _in_code(self, cell: StudentCell, slot: Slot | None) -> Iterator[tuple[str, Reach]]:
        is_given = cell.given or bool(slot and slot.role is not Role.ANSWER)
        is_no_program = is_given or not is_code(cell.source)
        if self.wants_code and (slot is None or any(map(_may_show, tree_of(cell.source).body))):
            if any(line not in self.given for line in cell.source.splitlines()):
                yield cell.source, Reach.ANYWHERE
            return
        for text, stands_alone in self._asides(cell.source):
            lines = [line for line in text.splitlines() if line not in self.given]
            if not (text := "\n".join(lines).strip()):
                continue
            signs = stands_alone + _is_sentence(text)
            if signs:
                yield text, Reach.ANYWHERE if signs > 1 or is_no_program else Reach.NEARBY
            else:
                yield text, Reach.NOWHERE
        tree = parse(cell.source) if slot is None and not is_given else None
        last = tree.body[-1] if tree and tree.body else None
        if last and (isinstance(last, ast.Expr) or not names(cell.source).defines):
            yield cell.source, Reach.BESIDE  # It may show a number or a picture.

    def _asides(self, source: str) -> Iterator[tuple[str, bool]]:
        """What in a code cell is not code, and whether it stands apart from the code."""
        tree, lines = parse(source), source.split("\n")
        if tree is None:  # Words typed straight into the cell, or else a slip.
            for line in lines:
                start = line.strip()[:MAX_LINE]
                is_words = TWO_NAMES.search(start) or not LIKE_CODE.search(start)
                if is_words and not self._is_code(_bare(line)):
                    yield line, "#" not in line and not line.startswith((" ", "\t"))
            return
        end = tree.body[-1].end_lineno or 0 if tree.body else 0
        with suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens(io.StringIO(source).readline):
                if token.type == tokenize.COMMENT and not self._is_code(_bare(token.string)):
                    yield token.string, token.start[0] > end
        pending: list[ast.AST] = [*reversed(tree.body)]
        top, quoted = set(pending), 0  # One line may hold many statements.
        while pending:
            node = pending.pop()
            if isinstance(node, ast.stmt) and node in top and self._is_idle(node):
                yield "\n".join(lines[max(quoted, node.lineno - 1) : node.end_lineno]), True
                quoted = node.end_lineno or 0
            elif isinstance(node, ast.Constant | ast.JoinedStr):
                yield _said(node), False
            elif not isinstance(node, ast.Raise | ast.Assert) and not self._fills_in(node):
                pending += list(ast.iter_child_nodes(node))[::-1]

    def _fills_in(self, node: ast.AST) -> bool:
        """Whether it gives a value that the master asks for, such as the student's name."""
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant()):
                return name in self.asked
        return False

    def _is_idle(self, statement: ast.stmt) -> bool:
        """Whether it only says something: a value that nothing uses, or words that are no names."""
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant()):
                return name not in self.needed
            case ast.Expr(ast.Call(func=ast.Name(id="print"), args=[ast.Constant(value=said)])):
                return not isinstance(said, str) or any(map(str.isalnum, said))
            case ast.Expr(ast.Constant(value=said)):
                return said is not ...
            case ast.Expr() | ast.AnnAssign(value=None):
                nodes = list(ast.walk(statement))
                used = {node.id for node in nodes if isinstance(node, ast.Name)}
                return not used & (self.defined | BUILTINS) and not _has_call(nodes)
        return False

    def _is_code(self, comment: str) -> bool:
        """Whether it is code, commented out. `O(n)` and `k = 5` parse, but may be answers."""
        line = comment[:MAX_LINE]
        tree = parse(line) or parse(f"{line} pass") or parse(f"if 1: pass\n{line} pass")
        if tree is None or not tree.body or line.startswith(("%", "!")):
            return False
        if not isinstance(tree.body[0], ast.Expr | ast.Assign | ast.AnnAssign):
            return True
        nodes = list(ast.walk(tree))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        acts = isinstance(tree.body[0], ast.Assign) or _has_call(nodes)
        return acts and bool(used & (self.defined | BUILTINS))


def _bare(line: str) -> str:
    return squeezed(line.lstrip("# \t"))


def _has_call(nodes: list[ast.AST]) -> bool:
    return any(isinstance(node, ast.Call) for node in nodes)


def _said(literal: ast.Constant | ast.JoinedStr) -> str:
    parts = (each.value for each in ast.walk(literal) if isinstance(each, ast.Constant))
    text = "".join(part for part in parts if isinstance(part, str))
    return text.encode(errors="replace").decode()  # An escape may spell half a character.


def _is_sentence(text: str) -> bool:
    words = sum(any(map(str.isalpha, each)) for each in UNSPACED.sub("", text).split())
    return words + len(UNSPACED.findall(text)) / 2 >= SENTENCE


def _may_show(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr | ast.For | ast.With)


def _is_task(slot: Slot) -> bool:
    return slot.role is Role.TEXT and slot.grade_id == slot.question
