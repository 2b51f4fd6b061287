"""Read the answer bank: `tests/answer_bank/<assignment>/<answer cell>.py` or `.md`."""

import re
from dataclasses import dataclass
from pathlib import Path

_HEADING = re.compile(r"^# %% (right|wrong|strong|weak): (.+)\n", re.MULTILINE)


@dataclass(frozen=True)
class Answer:
    """One whole replacement for an answer cell."""

    cell: str
    kind: str
    label: str
    source: str

    @property
    def good(self) -> bool:
        return self.kind in ("right", "strong")


def load_bank(course: Path, assignment: str) -> dict[str, list[Answer]]:
    """The answers to each question, by the grade id of its answer cell."""
    bank = {}
    for path in sorted((course / "tests" / "answer_bank" / assignment).glob("*.*")):
        _, *parts = _HEADING.split(path.read_text(encoding="utf-8"))
        sections = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        bank[path.stem] = [
            Answer(path.stem, kind, why, text.strip()) for kind, why, text in sections
        ]
    return bank
