"""Whether an instructor's code may change more than its own variables. In doubt, it may."""

import ast
import re

from course_utils.grading.model.code import MAGIC, parse

#: Names by which code reaches files, other threads, or the settings of Python and its libraries.
LASTING = re.compile(
    r"globals|setattr|exec|open|os|sys|shutil|pathlib|tempfile|warnings|logging|get_ipython"
    r"|threading|subprocess|multiprocessing|rc|rcParams|use|options|seterr|(re)?set_(config|theme)"
    r"|set_\w*options?|register\w*|save\w*|write\w*|dump|to_(?!numpy|list|dict|frame)\w+"
)


def may_last(source: str) -> bool:
    if (tree := parse(source)) is None or MAGIC.search(source):
        return True
    for node in ast.walk(tree):
        match node:
            case ast.Global():
                return True
            case ast.Attribute(ast.Name("self")):
                pass
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                return True
            case ast.Subscript(ast.Attribute(owner), ctx=ast.Store() | ast.Del()) if (
                getattr(owner, "id", "") != "self"
            ):
                return True
            case (
                ast.Name(words)
                | ast.Attribute(attr=words)
                | ast.alias(words)
                | ast.ImportFrom(str(words))
            ) if any(map(LASTING.fullmatch, words.split("."))):
                return True
    return False
