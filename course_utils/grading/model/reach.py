"""How far one cell's random numbers can reach into the cells after it. In doubt, they do."""

import ast
import re
from collections import Counter, defaultdict

from nbformat import NotebookNode

from course_utils.grading.model.cells import is_test
from course_utils.grading.model.code import tree_of
from course_utils.grading.model.dependencies import uses_of

#: An estimator's methods, which leave their arguments as they are.
TAKES_DATA = re.compile(r"fit|predict|score|transform")
#: A call of what such a cell defines may change anything.
OWN_CODE = re.compile(r"\b(def|class|lambda)\b")


def out_of_reach(repeated: set[int], drawing: set[int], cells: list[NotebookNode]) -> set[int]:
    """Those of the `repeated` cells that need run only once. Tests are never among them.

    They use nothing that the `drawing` ones may change, and no repeat overwrites what they leave.
    """
    uses = uses_of(cells)
    others = {place for place in uses if not is_test(cells[place])}
    if not (answers := others & repeated):
        return set()
    variables = {*use.sets for use in uses.values()} & {*use.reads for use in uses.values()}
    writers = Counter(name for place in repeated for name in uses[place].changes & variables)
    more = drawing | {p for p in answers if any(writers[name] > 1 for name in uses[p].changes)}
    trees = {place: tree_of(cells[place].source) for place in uses}
    parts = _parts(list(trees.values()))
    reached: set[int] = set()
    while more := more - reached:
        reached |= more
        changed = {*(uses[p].changes | _called_on(trees[p], parts)) for p in more} & variables
        # An earlier cell too may hold on to what is changed, in a function or in a pipeline.
        more = {place for place in others if changed & uses[place].reads}
    own_code = {*uses[place].sets for place in uses if OWN_CODE.search(cells[place].source)}
    for place in reached & answers:
        use = uses[place]
        if use.affects_all or use.reads & own_code or "shuffle(" in cells[place].source:
            return set()
    return answers - reached


def _called_on(tree: ast.Module, parts: dict[str, set[str]]) -> set[str]:
    """The objects whose methods it calls, and what those were made of."""
    methods = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    more = {*_held(each.value) for each in methods if isinstance(each, ast.Attribute)}
    found: set[str] = set()
    while more := more - found:
        found |= more
        more = {*parts[name] for name in more}
    return found


def _parts(trees: list[ast.Module]) -> dict[str, set[str]]:
    """By variable, the names that it was made of: a pipeline's steps, or a loop's items."""
    parts: dict[str, set[str]] = defaultdict(set)
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Assign(targets=[*targets], value=value):
                pass
            case ast.For(target, value) | ast.comprehension(target, value):
                targets = [target]
            case _:
                continue
        for name in {*_held(each) for each in targets}:
            parts[name] |= _held(value)
    return parts


def _held(expression: ast.AST) -> set[str]:
    """Its names, but for the data that it gives to an estimator."""
    found, pending = set(), [expression]
    while pending:
        match node := pending.pop():
            case ast.Name(name):
                found.add(name)
            case ast.Call(ast.Attribute(owner, method)) if TAKES_DATA.match(method):
                pending.append(owner)
            case _:
                pending += ast.iter_child_nodes(node)
    return found
