"""JupyterHub: the files of a repository for students, and the nbgitpuller links that fetch it."""

from pathlib import Path, PurePosixPath
from urllib.parse import quote, urlencode

from course_utils.files import replace_folder
from course_utils.layout import POINTER_TO_LIBRARY
from course_utils.publish.contents import Contents
from course_utils.publish.site.assets import render_template

BRANCH = "main"


def hub_address(contents: Contents, path: str) -> str:
    """The link that pulls the students' repository on the hub, and opens this file of it."""
    folder = contents.repository.rpartition("/")[2]
    opens = quote(f"lab/tree/{folder}/{path}")
    query = urlencode({"repo": contents.repository, "branch": BRANCH, "urlpath": opens})
    return f"{contents.hub}/hub/user-redirect/git-pull?{query}"


def write_student_repository(contents: Contents, support: dict[str, bytes], folder: Path) -> None:
    """Write `folder`, from the same files that the leak detector has passed."""
    files: dict[str, str | bytes] = {**contents.work_files, **support}
    if contents.uses_library:  # nbgitpuller installs nothing, and a kernel starts by its notebook.
        for home in {PurePosixPath(name).parent for name in files if name.endswith(".ipynb")}:
            files[f"{home}/course_utils.py"] = render_template(
                "hub/pointer.txt", opening=POINTER_TO_LIBRARY, depth=len(home.parts)
            )
    files["README.md"] = render_template("hub/README.md", contents=contents)
    replace_folder(folder, files)
