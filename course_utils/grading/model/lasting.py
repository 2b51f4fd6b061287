"""Whether an instructor's code may change more than its own variables. In doubt, it may."""

import ast
import re

from course_utils.grading.model.code import MAGIC, parse

BUILT_IN = {"exec", "get_ipython", "globals", "open", "setattr"}
#: Modules, and names in them, that reach files, other threads or a library's settings.
IN_LIBRARIES = re.compile(
    r"os|sys|shutil|pathlib|tempfile|logging|threading|subprocess|multiprocessing"
    r"|rc|rcParams|use|options|seterr|set_(config|theme)|(re)?set_\w*options?|register\w*"
    r"|open|save\w*|write\w*|dump|to_(?!numpy|list|dict|frame)\w+"
)
WARNING_FILTERS = {"filterwarnings", "resetwarnings", "simplefilter"}


def may_last(source: str) -> bool:
    if (tree := parse(source)) is None or MAGIC.search(source):
        return True
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    guards = [n for n in nodes if isinstance(n, ast.With) and _restores_filters(n)]
    guarded = {inner for guard in guards for inner in ast.walk(guard)}
    return any(_lasts(node, own, node in guarded) for node in nodes)


def _lasts(node: ast.AST, own: set[str], is_guarded: bool) -> bool:
    match node:
        case ast.Global():
            return True
        case ast.Name(name):
            return name in BUILT_IN
        case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
            return _root(node) not in own
        case ast.Attribute(attr=path) | ast.alias(path) | ast.ImportFrom(str(path)):
            sets_filters = path in WARNING_FILTERS and not is_guarded
            return sets_filters or any(map(IN_LIBRARIES.fullmatch, path.split(".")))
    return False


def _restores_filters(block: ast.With) -> bool:
    return any("catch_warnings(" in ast.unparse(item) for item in block.items)


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return getattr(node, "id", "")
