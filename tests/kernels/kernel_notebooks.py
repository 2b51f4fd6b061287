"""Small notebooks for the kernel tests, and what became of their cells."""

from nbformat.v4 import new_code_cell, new_notebook

from course_utils.kernels import ending


class Locked(str):
    """The source of a test cell."""


def notebook(*sources, kernel="python3"):
    made = new_notebook(metadata={"kernelspec": {"name": kernel, "display_name": kernel}})
    for source in sources:
        marks = {"nbgrader": {"grade": True, "locked": True}} if isinstance(source, Locked) else {}
        made.cells.append(new_code_cell(str(source), metadata=marks))
    return made


def endings(executed):
    return [str(ending(cell)) for cell in executed.cells]


def printed(cell):
    return "".join(out.text for out in cell.outputs if out.output_type == "stream")


def results(cell):
    return [out.data["text/plain"] for out in cell.outputs if out.output_type == "execute_result"]


def errors(executed):
    outputs = (out for cell in executed.cells for out in cell.outputs)
    return [f"{out.ename}: {out.evalue}" for out in outputs if out.output_type == "error"]
