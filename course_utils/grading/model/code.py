"""What can be told about Python code without running it."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

BUILTINS = frozenset(dir(builtins))
MAGIC = re.compile(r"^([ \t]*)[%!].*$", re.MULTILINE)
#: A statement that defines no name, and yet changes what later cells see.
HAS_EFFECT = re.compile(r"seed|inplace|^[^(]*=")
MAX_PARSED = 500_000  # A syntax tree takes a hundred times the memory of its text.
SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda | ast.comprehension
NBGRADERS_STUB = re.compile(r"YOUR CODE HERE\s+raise NotImplementedError")
PLACEHOLDER = re.compile(r"raise NotImplementedError.*|pass|((return|[\w, ]+=) *)?(None|\.\.\.)")
FRAME = re.compile(r"((def|class) .*:|(import|from) .*)?")
REMARKS = re.compile(r'(?s:""".*?""")' + r"|(?s:'''.*?''')|#.*")

# Parsing warns about such things as "\d", which are the student's affair.
warnings.filterwarnings("ignore", module="<cell>")


@dataclass(frozen=True)
class Names:
    defines: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()  # Read before the cell has defined them.
    functions: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()

    @property
    def sets(self) -> frozenset[str]:
        """What it defines other than by importing, which any cell may do."""
        return self.defines - self.imports


def parse(source: str) -> ast.Module | None:
    """The cell's syntax tree, without IPython's magics; None if it is not Python."""
    if len(source) > MAX_PARSED:
        return None
    for text in (source, MAGIC.sub(r"\1pass", source)):
        try:
            return ast.parse(text, "<cell>")
        except SyntaxError, ValueError, RecursionError, MemoryError:
            continue
    return None


def tree_of(source: str) -> ast.Module:
    """The same, but empty if it is not Python."""
    return parse(source) or ast.Module([], [])


@lru_cache(256)
def names(source: str) -> Names:
    tree = parse(source)
    if tree is None:  # An answer with a typing slip is still the answer.
        found = re.findall(r"^(?:def|class) +(\w+)|^(\w+) *=(?!=)", source, re.MULTILINE)
        return Names(frozenset(function or variable for function, variable in found))
    defines: set[str] = set()
    needs: set[str] = set()
    imports: set[str] = set()
    for statement in tree.body:
        reads, inner, outer = _reads_and_writes(statement)
        own = outer if hasattr(statement, "body") else set()
        needs |= reads - inner - own - defines
        defines |= outer
        if isinstance(statement, ast.Import | ast.ImportFrom):
            imports |= outer
    functions = {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
    return Names(*map(frozenset, (defines, needs - BUILTINS, functions, imports)))


def names_changed_by(statement: str) -> frozenset[str]:
    found = names(statement)
    return found.defines or (found.needs if HAS_EFFECT.search(statement) else frozenset())


def needed_names(source: str) -> set[str]:
    """The notebook's names that code reads, in any of its scopes, and has not set itself."""
    found = names(source)
    try:
        tables = [symtable.symtable("\n".join(statements(source)), "<cell>", "exec")]
    except SyntaxError:
        return set(found.needs)
    for table in tables:
        tables += table.get_children()
    symbols = (symbol for table in tables for symbol in table.get_symbols())
    read = {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}
    own = {each.get_name() for each in tables[0].get_symbols() if each.is_local()}
    return read - (own - (found.defines & found.needs) | found.functions)


def statements(source: str) -> list[str]:
    """The cell's top-level statements, each as code of its own."""
    return [ast.unparse(each) for each in tree_of(source).body]


@lru_cache(256)
def bare_statements(source: str) -> list[str]:
    """The statements without their messages and docstrings, which may be reworded freely."""
    tree = tree_of(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert):
            node.msg = None
        elif isinstance(node, ast.Constant) and len(str(node.value).split()) >= 3:
            node.value = ""
    return [ast.unparse(each) for each in tree.body]


@lru_cache(256)
def imports_in(source: str) -> str:
    body = tree_of(source).body
    return "\n".join(ast.unparse(e) for e in body if isinstance(e, ast.Import | ast.ImportFrom))


def unfenced(source: str) -> str:
    """Code that was typed into a text cell, without Markdown's fence around it."""
    return re.sub(r"(?m)^```\w*[ \t]*$", "", source)


def literals(source: str) -> set[str]:
    nodes = ast.walk(tree_of(source))
    return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}


def calls(source: str, functions: Collection[str]) -> set[str]:
    """The calls of these functions that spell out an input, each in a standard layout."""
    return {
        ast.unparse(node)
        for node in ast.walk(tree_of(source))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in functions
        and any(isinstance(part, ast.Constant) for part in ast.walk(node))
    }


@lru_cache(256)
def meaning(source: str) -> int:
    """Equal for two cells that differ only in comments and layout."""
    tree = parse(source)
    try:
        return hash(ast.dump(tree) if tree else source)
    except RecursionError:
        return hash(source)


def is_code(source: str) -> bool:
    """Whether this is Python that does something, as opposed to prose or comments."""
    tree = parse(source)
    if tree is None:
        return bool(names(source).defines)
    said = [each.value if isinstance(each, ast.Expr) else each for each in tree.body]
    return not all(isinstance(each, ast.Constant) for each in said)


def is_stub(code: str) -> bool:
    """Whether code only keeps the place for an answer."""
    lines = (line.strip() for line in REMARKS.sub("", code).splitlines())
    return bool(NBGRADERS_STUB.search(code)) or all(
        PLACEHOLDER.fullmatch(line) or FRAME.fullmatch(line) for line in lines
    )


def _reads_and_writes(statement: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    """The names that a statement reads, sets in scopes of its own, and sets in the notebook."""
    reads: set[str] = set()
    inner: set[str] = set()
    outer: set[str] = set()
    pending: list[tuple[ast.AST, set[str]]] = [(statement, outer)]
    while pending:
        node, writes = pending.pop()
        if isinstance(node, ast.Name):
            (reads if isinstance(node.ctx, ast.Load) else writes).add(node.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            reads.add(node.target.id)
        elif isinstance(node, ast.alias):
            writes.add((node.asname or node.name).split(".")[0])
        elif isinstance(node, ast.arg):
            writes.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            writes.add(node.name)
        scope = inner if isinstance(node, SCOPES) else writes
        pending += [(child, scope) for child in ast.iter_child_nodes(node)]
    return reads, inner, outer
