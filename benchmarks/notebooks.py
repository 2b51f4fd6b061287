"""How long each lecture and master takes in a new kernel, imports included."""

from collections.abc import Iterator
from datetime import datetime

import nbformat
from nbclient import NotebookClient

from benchmarks.timing import ROOT, print_table, seconds


def cell_seconds(cell: nbformat.NotebookNode) -> float:
    times = cell.metadata["execution"]
    start, end = (datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def timings() -> Iterator[list[object]]:
    for path in sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("source/*/*.ipynb")]):
        notebook = nbformat.read(path, as_version=4)
        client = NotebookClient(
            notebook,
            resources={"metadata": {"path": path.parent}},
            extra_arguments=["--log-level=ERROR"],
        )
        whole = seconds(client.execute)
        first, *rest = (cell_seconds(c) for c in notebook.cells if "execution" in c.metadata)
        yield [path.stem, whole, first, max(rest)]


def main() -> None:
    header = ["Notebook", "Whole, s", "Set-up cell, s", "Slowest other cell, s"]
    print_table("Notebooks", header, timings())


if __name__ == "__main__":
    main()
