import sys
import zipfile

from generated_class import zipped

from course_utils.grading.lms import vendors

MADE_UP = r"""
from course_utils.grading.lms.sheets import Grid, Sheet
from course_utils.grading.lms.vendors import Vendor


class OpenSlate(Vendor):
    name = "Slate"
    pattern = r"slate~(?P<key>\d+)~(?P<name>[^~]+)(?:~(?P<file>.+))?"

    def read_sheet(self, text):
        if grid := Grid.find(text, lambda keys: "slateno" in keys):
            people = grid.people(grid.body, [], name=1, key=0)
            return Sheet(self, grid, grid.body, people, grid.grade_columns(r"(.+) of (\d+)"))
"""


def test_a_new_lms_is_one_new_file(room, tmp_path, monkeypatch, request):
    (tmp_path / "open_slate.py").write_text(MADE_UP)
    monkeypatch.setattr(vendors, "__path__", [*vendors.__path__, str(tmp_path)])
    request.addfinalizer(lambda: sys.modules.pop(f"{vendors.__name__}.open_slate"))
    sheet = room.file("slate.csv", "Slate no.,Who,hw1 of 10\n88,Student N88,\n")
    room.run("roster", sheet)
    download = room.file("slate.zip", zipped({"slate~88~Student N88~hw1.ipynb": room.work("q1")}))
    assert "Slate: 1 student" in room.run("collect", "hw1", download)
    room.grade()
    room.mark({"88": 3})
    room.run("export", "hw1", "--into", sheet, "--out", "up.csv")
    assert (room.root / "up.csv").read_text() == "Slate no.,Who,hw1 of 10\n88,Student N88,9\n"
    with zipfile.ZipFile(room.root / "up-feedback.zip") as archive:
        assert archive.namelist() == ["slate~88~Student N88~hw1-feedback.html"]
