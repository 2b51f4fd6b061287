"""`course build` against one `jupyter nbconvert --to slides` call for each lecture."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import ROOT, print_table, run, seconds

PARTS = ("notebooks", "labs", "release", "source", "docs", "tests/answer_bank")


def copy_course(course: Path, copies: int) -> list[Path]:
    """This course in a scratch folder, with each lecture there `copies` times."""
    for part in PARTS:
        shutil.copytree(ROOT / part, course / part)
    for lecture in list(course.glob("notebooks/*.ipynb")):
        for copy in range(1, copies):
            lecture.with_stem(f"{lecture.stem}_{copy}").write_text(varied(lecture, copy))
    return sorted(course.glob("notebooks/*.ipynb"))


def varied(lecture: Path, copy: int) -> str:
    """With code of its own, as the build highlights the same code only once."""
    notebook = json.loads(lecture.read_bytes())
    del notebook["metadata"]["course"]["ran"]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["source"] = [*cell["source"], f"\n# Copy {copy}"]
    return json.dumps(notebook)


def add_a_sentence(lecture: Path) -> None:
    notebook = json.loads(lecture.read_bytes())
    last_text = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"][-1]
    last_text["source"] = "".join(last_text["source"]) + "\n\nOne more sentence."
    lecture.write_text(json.dumps(notebook))


def rows(scratch: Path) -> Iterator[tuple[str, float, float]]:
    course, large = scratch / "course", scratch / "large"
    lectures = copy_course(course, 1)

    def convert(notebooks: list[Path]) -> None:
        for notebook in notebooks:
            run("jupyter", "nbconvert", "--to", "slides", "--output-dir", scratch, notebook)

    def build(folder: Path = course) -> None:
        run("course", "build", cwd=folder)

    # Both sides compile their bytecode before they are timed.
    convert(lectures[:1])
    build()
    shutil.rmtree(course / "build")

    stock = seconds(lambda: convert(lectures))
    yield f"nbconvert, {len(lectures)} calls: slides only", stock, 1.0
    yield "Full build: slides, site and bundle", (full := seconds(build)), full / stock
    add_a_sentence(lectures[2])
    yield "After one lecture changes", (one := seconds(build)), one / stock
    yield "After no change", (none := seconds(build)), none / stock
    count = len(copy_course(large, 10))
    yield f"Full build of {count} lectures", (big := seconds(lambda: build(large))), big / stock


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        header = ["Job", "Seconds", "Share of nbconvert's time"]
        print_table("Building the course (goal: 0.5 or less)", header, rows(Path(scratch)))


if __name__ == "__main__":
    main()
