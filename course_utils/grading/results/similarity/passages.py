"""Code and prose as overlapping passages, hashed so that a disguise changes none of them."""

import keyword
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from course_utils.grading.model.safe_html import PICTURE

#: Far more than anyone types into one cell. Pasted data is read only so far.
MOST_CHARACTERS = 20_000
_CODE = re.compile(
    r"""(?P<prose>\#.*|\"\"\"(?s:.*?)\"\"\"|'''(?s:.*?)''')"""
    r"""|(?P<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
    r"|(?P<name>[^\W\d]\w*)|(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
    r"|[-+*/<>=!]=|\*\*|//|\S"
)
_WORD = re.compile(r"\w+")
_DEFINED = re.compile(r"\b(?:def|class) +(\w+)")


@dataclass(frozen=True)
class Medium:
    name: str
    #: Tokens in a passage.
    length: int
    #: How many rare passages in common are worth a look.
    enough: int


CODE, WORDS = Medium("code", 10, 24), Medium("wording", 5, 9)
Token = tuple[str, int, int]  # What it stands for, and where it starts and ends in the cell.


@dataclass(frozen=True, eq=False)
class Passages:
    """The code of one cell, or its words."""

    kind: Medium
    tokens: list[Token]

    @cached_property
    def hashes(self) -> list[int]:
        # Python's hash of a string differs from run to run; that of numbers does not.
        numbers = [crc32(text.encode()) for text, _, _ in self.tokens]
        shifted = (numbers[start:] for start in range(self.kind.length))
        return [hash(passage) for passage in zip(*shifted, strict=False)]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The characters that a run of passages covers."""
        return self.tokens[first][1], self.tokens[last + self.kind.length - 1][2]


def readable(source: str) -> str:
    return PICTURE.sub("", source)[:MOST_CHARACTERS]


def passages(source: str, is_code: bool) -> list[Passages]:
    """Prose has its words. Code has its tokens, and the words of its comments and docstrings."""
    if not is_code:
        return [Passages(WORDS, _words(source, [(0, len(source))]))]
    found = list(_CODE.finditer(source))
    code = _without_names(source, [each for each in found if each.lastgroup != "prose"])
    comments = [each.span() for each in found if each.lastgroup == "prose"]
    return [Passages(CODE, list(code)), Passages(WORDS, _words(source, comments))]


def _words(source: str, spans: Iterable[tuple[int, int]]) -> list[Token]:
    return [(w[0].casefold(), *w.span()) for span in spans for w in _WORD.finditer(source, *span)]


def _without_names(source: str, found: list[re.Match[str]]) -> Iterator[Token]:
    """Every name that the student was free to choose becomes the same name."""
    defined, texts = set(_DEFINED.findall(source)), ["", *(each[0] for each in found), ""]
    for before, token, after in zip(texts, found, texts[2:], strict=False):
        text = token[0]
        if token.lastgroup == "string":
            text = f'"{text[1:-1]}"'
        elif token.lastgroup == "number":
            text = repr(float(text))
        elif token.lastgroup == "name":
            is_a_call = after == "(" and text not in defined
            text = text if before == "." or is_a_call or keyword.iskeyword(text) else "name"
        elif text == "," and after in (")", "]", "}"):  # A formatter adds these.
            continue
        yield text, *token.span()
