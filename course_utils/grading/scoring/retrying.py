"""Run a notebook again where a pause of the machine, or luck, may have decided its score."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from time import monotonic

from nbformat import NotebookNode

from course_utils.grading.model.assignment import Master
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.cells import grade_id, is_test
from course_utils.grading.model.code import tree_of
from course_utils.grading.model.dependencies import cut_to
from course_utils.grading.model.findings import Outcome
from course_utils.grading.model.questions import Question
from course_utils.grading.model.reach import out_of_reach
from course_utils.grading.scoring.verdicts import Result, earned, score_notebook
from course_utils.kernels import Ending, Job, drew_unseeded, ending, execute
from course_utils.kernels.specs import HASH_SEED

MOST_ATTEMPTS = 3
#: Further runs. Fifteen find a pass that comes one time in six for 93% of such answers.
SEEDS_IF_LOST, SEEDS_OTHERWISE, HASH_SEEDS = 15, 7, 4
STOPS = (Ending.TIMEOUT, Ending.CRASHED, Ending.NOT_RUN)
ORDERLESS = ("sorted", "len", "min", "max")


def execute_patiently(job: Job, master: Master) -> NotebookNode:
    """A timeout or a crash that costs points stands only if the same cell meets it again."""
    seen: set[int] = set()
    for _ in range(MOST_ATTEMPTS):
        executed = execute(job)
        stopped = {
            index
            for index, cell in enumerate(executed.cells)
            if cell.cell_type == "code" and ending(cell) in STOPS
        }
        if stopped <= seen or all(r.is_full for r in score_notebook(master, executed).values()):
            break
        seen |= stopped
    return executed


def decided_by_luck(
    job: Job, master: Master, executed: NotebookNode, first: dict[str, Result]
) -> list[Cause]:
    """The tests that score otherwise under other seeds. The `first` run's scores are kept."""
    settled = (Outcome.PASSED, Outcome.NOT_ATTEMPTED)
    lost = [q for q in master.questions if not q.manual and first[q.name].outcome not in settled]
    deadline = monotonic() + job.limits.cell_seconds
    for code, other in _other_luck(job, executed, lost):
        again = score_notebook(master, execute(other))
        if changed := [name for name in first if first[name].score != again[name].score]:
            return [Cause(code, test=name) for name in changed]
        if monotonic() > deadline:
            break
    return []


def _other_luck(
    job: Job, executed: NotebookNode, lost: list[Question]
) -> Iterator[tuple[str, Job]]:
    if any(is_reached for _, is_reached in _stretches(executed.cells)):
        exposed = [_place(q, executed) for q in lost if _is_exposed(q, executed)]
        tries = SEEDS_IF_LOST if exposed else SEEDS_OTHERWISE
        differing = _differing_repeats(job, executed, last_lost=max(exposed, default=-1))
        # Where all but the first differ, the cells may simply not bear running twice.
        if not differing.issuperset(range(1, SEEDS_OTHERWISE)):
            # Once some repeats have shown that luck matters, it is worth a longer search.
            tries = 2 * tries if differing else 0
        for seed in range(tries):
            yield "luck", replace(job, seed=seed + 1)
    if any(_walks_a_set(cell.source) for q in lost for cell in _own(q, executed)):
        for seed in range(HASH_SEEDS):
            environment = {**job.environment, HASH_SEED: str(seed + 1)}
            yield "set_order", replace(job, environment=environment)


def _differing_repeats(job: Job, executed: NotebookNode, last_lost: int) -> set[int]:
    """Repeat in one run what luck can reach, and give the turns that end unlike the first run."""
    stretches = [*_stretches(executed.cells)]
    reached = {*places for places, is_reached in stretches if is_reached}
    cells = cut_to(reached, job.notebook.cells, cautious=True)
    drawing = {place for place in reached if drew_unseeded(executed.cells[place])}
    once = out_of_reach(reached, drawing, cells)
    plan = [
        (turn, place)
        for places, is_reached in stretches
        for turn in range(SEEDS_IF_LOST if is_reached else 1)
        for place in places
        if (turn < SEEDS_OTHERWISE or place <= last_lost) and not (turn and place in once)
    ]
    notebook = NotebookNode(job.notebook, cells=[cells[place] for _, place in plan])
    limits = replace(job.limits, total_seconds=job.limits.cell_seconds)
    repeated = execute(replace(job, notebook=notebook, limits=limits, seed=1, displays=False))
    pairs = zip(plan, repeated.cells, strict=True)
    return {turn for (turn, place), again in pairs if _differ(executed.cells[place], again)}


def source_of_luck(cells: list[NotebookNode]) -> int | None:
    """The first cell that passes luck on to later tests. A test keeps its own."""
    drawing = (place for place in _graded_code(cells) if drew_unseeded(cells[place]))
    return next((place for place in drawing if not is_test(cells[place])), None)


def _stretches(cells: list[NotebookNode]) -> Iterator[tuple[list[int], bool]]:
    """Cells that are repeated together, and whether luck reaches them."""
    code, source = _graded_code(cells), source_of_luck(cells)
    for index, place in enumerate(code):
        if place == source:
            yield code[index:], True
            return
        yield [place], drew_unseeded(cells[place])


def _graded_code(cells: list[NotebookNode]) -> list[int]:
    """The places of the code cells, up to the last test."""
    last = max((place for place, cell in enumerate(cells) if is_test(cell)), default=-1)
    return [place for place in range(last + 1) if cells[place].cell_type == "code"]


def _differ(first: NotebookNode, again: NotebookNode) -> bool:
    if again.source != first.source:  # It was cut out.
        return False
    if is_test(first) and earned(again, inf) != earned(first, inf):
        return True
    return (ending(again), drew_unseeded(again)) != (ending(first), drew_unseeded(first))


def _place(question: Question, executed: NotebookNode) -> int:
    return [*map(grade_id, executed.cells)].index(question.name)


def _is_exposed(question: Question, executed: NotebookNode) -> bool:
    """Whether its test drew unseeded numbers, or any cell before it but another test."""
    *before, test = executed.cells[: _place(question, executed) + 1]
    return drew_unseeded(test) or any(drew_unseeded(cell) for cell in before if not is_test(cell))


def _own(question: Question, executed: NotebookNode) -> list[NotebookNode]:
    """Its answer cells, and those that the student added to them."""
    return [
        cell
        for cell in executed.cells
        if grade_id(cell) in question.answers or cell.metadata.get("answers") == question.name
    ]


def _walks_a_set(source: str) -> bool:
    """A set of strings has one order here, and another each time on the student's machine."""
    nodes = list(ast.walk(tree_of(source)))
    safe = [node.args[0] for node in nodes if _callee(node) in ORDERLESS and node.args]  # type: ignore[attr-defined]
    safe += [part for n in nodes if isinstance(n, ast.Compare) for part in (n.left, *n.comparators)]
    harmless = {inner for node in safe for inner in ast.walk(node)}
    return any(
        isinstance(node, ast.Set | ast.SetComp) or _callee(node) in ("set", "frozenset", "hash")
        for node in nodes
        if node not in harmless
    )


def _callee(node: ast.AST) -> str:
    """The bare name that is called. A method, such as `ax.set`, has none."""
    return getattr(getattr(node, "func", None), "id", "")
