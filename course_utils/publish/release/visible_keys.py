"""Find a multiple-choice key, or another typed-in value, in the visible part of its test."""

import ast
import re
from collections.abc import Iterator

from course_utils.grading.model.assignment import Master
from course_utils.grading.model.cells import grade_id
from course_utils.grading.model.code import names, parse, tree_of
from course_utils.publish.release.objections import Objection

COMPARES = re.compile(r"equal|eq_|match|close", re.IGNORECASE)
Key = frozenset[str]


def visible_keys(master: Master) -> Iterator[Objection]:
    place = {grade_id(cell): index for index, cell in enumerate(master.solved.cells)}
    whole, released = master.blank.cells, master.released.cells
    hides_tests = any(
        a.source.strip() != b.source.strip() for a, b in zip(whole, released, strict=True)
    )
    for question in master.questions if hides_tests else []:
        test = place[question.name]
        for answer in () if question.manual else map(place.__getitem__, question.answers):
            given = _typed_values(released[answer].source)
            for name, key in _typed_values(master.solved.cells[answer].source).items():
                if given.get(name) != key and _shows(
                    name, key, whole[test].source, released[test].source
                ):
                    text = f"its visible part shows what `{name}` should be: hide that line"
                    yield Objection("key", text, master, test)


def _typed_values(source: str) -> dict[str, Key]:
    """The variables that are set to a literal, and the functions that only return one."""
    values = {}
    for node in tree_of(source).body:
        if isinstance(node, ast.FunctionDef) and isinstance(node.body[-1], ast.Return):
            values[node.name] = _key(node.body[-1].value if not node.args.args else None)
        else:
            is_plain = isinstance(node, ast.Assign | ast.AnnAssign)
            key = _key(getattr(node, "value", None) if is_plain else None)
            values |= dict.fromkeys(names(ast.unparse(node)).defines, key)
    return {name: key for name, key in values.items() if key}


def _shows(name: str, key: Key, whole: str, visible: str) -> bool:
    """A letter is always a secret. `assert n == 5` may be a tutorial's, unless it slipped out."""
    is_choice = all(re.fullmatch("[a-z]", each) for each in key)
    lines, kept = whole.splitlines(), visible.splitlines()
    hidden = [line for line in lines if line not in kept]
    first_hidden = lines.index(hidden[0]) if hidden else len(lines)
    aliases = {name, *re.findall(rf"(\w+) *=(?!=).*\b{name}\b", visible)}
    mention = re.compile(rf"\b({'|'.join(aliases)})\b")
    if not mention.search(whole):
        return False
    hides_no_check = bool(hidden) and not mention.search("\n".join(hidden))
    for node in _nodes(visible):
        if not isinstance(node, ast.Assert | ast.Expr | ast.Assign):
            continue
        slipped = hides_no_check or (bool(hidden) and node.lineno > first_hidden)
        suspect = is_choice or (slipped and mention.search(ast.unparse(node)))
        if suspect and key in map(_key, _expected(node)):
            return True
    return False


def _nodes(source: str) -> Iterator[ast.AST]:
    """Line by line if need be: what slips out of an indented block is no longer Python."""
    for number, part in enumerate([source] if parse(source) else source.splitlines()):
        yield from ast.walk(tree_of("\n" * number + part.lstrip(" ")))


def _expected(statement: ast.Assert | ast.Expr | ast.Assign) -> Iterator[ast.expr]:
    """What the statement takes for the right value. With an `or`, it only lists the options."""
    nodes = list(ast.walk(statement))
    if isinstance(statement, ast.Assign):
        yield statement.value
    for node in [] if any(isinstance(each, ast.Or) for each in nodes) else nodes:
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.In | ast.Is):
            yield from (node.left, *node.comparators)
        elif isinstance(node, ast.Call) and COMPARES.search(ast.unparse(node.func)):
            yield from node.args[:2]


def _key(node: ast.expr | None) -> Key:
    """A literal's items, whatever their order or case; empty for anything else."""
    try:
        value = ast.literal_eval(node) if node else None
    except ValueError, TypeError:
        return frozenset()
    value = [*value.values()] if isinstance(value, dict) else value
    items = value if isinstance(value, list | tuple | set) else [value]
    return frozenset(str(each).casefold() for each in items if each not in (None, ..., ""))
