"""Find delimiters that nbgrader would pass over, and so release what they were meant to hide."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from nbformat import NotebookNode

from course_utils.grading.model.cells import is_test

VERBS = ("begin", "start", "end", "stop")
NOUNS = ("solution", "hiddentests", "markscheme", "hidden", "rubric", "answer", "secrettests")
LONGEST_WORDS = 8
#: A comment that calls the code on its line, or under it, hidden.
CALLED_HIDDEN = re.compile(
    r"^[ \t]*\w.*#\W*{0}\W*$|#\W*{0}[^\w\n]*\n\s*\w".format("(hidden|secret|private)([ _]tests?)?"),
    re.IGNORECASE | re.MULTILINE,
)
SHOUTED = re.compile(r"(?:##+|==+) *(?:BEGIN|END)[ _]+(?:SOLUTION|HIDDEN|MARK)", re.IGNORECASE)


def delimiter_faults(cell: NotebookNode, pairs: list[tuple[str, str]]) -> Iterator[str]:
    lines = cell.source.splitlines()
    exact = [delimiter for pair in pairs for delimiter in pair]
    misspelt = [
        line.strip()
        for line in lines
        if not any(delimiter in line for delimiter in exact)
        and _resembles(line, exact, is_code=cell.cell_type == "code")
    ]
    for line in misspelt[:1]:
        letters = _letters(line).replace("answer", "solution")
        meant = max(exact, key=lambda delimiter: _likeness(letters, _letters(delimiter)))
        yield f"`{line}` is not a delimiter that nbgrader knows: write `{meant}`"
    for begin, end in [] if misspelt else pairs:
        order = [begin in line for line in lines if begin in line or end in line]
        if order != [True, False] * (len(order) // 2):
            yield f"each `{begin}` needs one `{end}` after it"
    begin, end = pairs[1]
    hides_nothing = is_test(cell) and not misspelt and begin not in cell.source
    if hides_nothing and CALLED_HIDDEN.search(cell.source):
        yield f"a comment does not hide a test: put it between `{begin}` and `{end}`"


def _resembles(line: str, delimiters: list[str], is_code: bool) -> bool:
    words = re.findall(r"[a-z]+", line.lower())
    if not words or len(words) > LONGEST_WORDS or (is_code and re.match(r"\s*\w", line)):
        return False
    if SHOUTED.search(line) and (is_code or line.isupper()):
        return True
    letters = "".join(words)
    # In prose, "Hidden tests" is a heading. As a shouted comment it is half a delimiter.
    if is_code and re.fullmatch(r"\W*HIDDEN[ _]TESTS?\W*", line):
        return True
    for delimiter in map(_letters, delimiters):
        if len(letters) >= len(delimiter) - 2 and _likeness(letters, delimiter) >= 0.85:
            return True
    return any(
        any(_likeness(verb, known) >= 0.8 for known in VERBS)
        and any(_likeness("".join(rest), kind) >= 0.82 for kind in NOUNS)
        for verb, rest in ((words[0], words[1:]), (words[-1], words[:-1]))
    )


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()
