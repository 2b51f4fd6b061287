import pytest
from classroom import enrolled
from generated_class import as_csv, brightspace_rows, canvas_name, canvas_rows, pupils, zipped

from course_utils.errors import CourseError
from course_utils.grading.lms.people import Directory, Person
from course_utils.grading.lms.roster import import_roster
from course_utils.grading.model.receipt import Receipt, read_unplaced

ONE, TWO = ("Student", "N01"), ("Student", "N02")


def matched(students, people, handed_in_as=None):
    receipts = {student: Receipt(key=key) for student, key in (handed_in_as or {}).items()}
    return [match.student for match in Directory(students, receipts).match_all(people)]


def test_a_student_number_that_equals_a_classmates_brightspace_number_takes_no_grade():
    collected = {"301": Person(*ONE, key="301")}
    sheet = [Person(*ONE, ids=("00777",)), Person(*TWO, ids=("00301",))]
    assert matched(collected, sheet, {"301": "301"}) == ["301", ""]


def test_a_brightspace_number_that_equals_a_classmates_student_number_takes_no_work():
    roster = {"777": Person(*ONE), "301": Person(*TWO)}
    [match] = Directory(roster, {}).match_all([Person(*ONE, key="301")])
    assert (match.student, match.doubt) == ("", "could be 301 or 777")


def test_another_assignments_participant_number_counts_for_less_than_the_name():
    roster = {"a": Person(*ONE, key="Participant 1"), "b": Person(*TWO, key="Participant 2")}
    assert matched(roster, [Person(*TWO, key="Participant 1")]) == ["b"]


def test_an_id_still_finds_a_student_whose_name_is_written_otherwise():
    assert matched({"301": Person(*ONE)}, [Person("Stu", "N01", key="301")]) == ["301"]


@pytest.mark.parametrize("folder", ["Student-N01", "n01_student"])
def test_work_filed_under_a_name_finds_its_row_but_not_a_namesakes(folder):
    row, twin = (Person(*ONE, key=key, ids=(f"s{key}",)) for key in ("101", "102"))
    assert matched({folder: Person()}, [row]) == [folder]
    assert matched({folder: Person()}, [row, twin]) == ["", ""]


def test_a_notebooks_name_is_no_part_of_a_students_id(inbox):
    (inbox.course.root / "source/hw1/problem1.ipynb").touch()
    files = ["s01_problem1.ipynb", "hw1_problem1_s02.ipynb", "s03-hw1-problem1.ipynb"]
    assert sorted(inbox.collect(dict.fromkeys(files, "{}")).outcomes) == ["s01", "s02", "s03"]


def test_namesakes_are_not_missing_while_work_that_may_be_theirs_is_not_placed(room):
    room.run("roster", room.file("more.csv", "id,name\na,Student Same\nb,Student Same\n"))
    folders = ["Student Same_8_assignsubmission_file", "Student N07_9_assignsubmission_file"]
    download = room.file("moodle.zip", zipped({f"{f}/hw1.ipynb": room.work() for f in folders}))
    room.run("collect", "hw1", download)
    assert "To settle it: course collect hw1 DOWNLOAD.zip --match LMS_ID=a" in room.grade()
    assert [room.table()[s]["status"] for s in "ab"] == ["needs_review"] * 2
    room.run("collect", "hw1", download, "--match", "8=b")
    room.grade()
    assert [room.table()[s]["status"] for s in "ab"] == ["missing", "needs_marking"]


CLASS = pupils(6)
ROSTERS = {
    "Canvas": canvas_rows(CLASS, 10),
    "Brightspace": brightspace_rows(CLASS, 10),
    "number and login": [["id", "login", "name"], *([p.number, p.login, p.name] for p in CLASS)],
    "emails": [["id", "email"], *([p.number, f"{p.login}@example.edu"] for p in CLASS)],
}
NAMES = {
    "Brightspace": "44{p.number}-9001 - {p.login} {p.name} - Jan 15, 2027 805 PM/hw1.ipynb",
    "ILIAS": "Blatt_eins_Teil_1/Abgaben/Mueller_Ann_Kim_{p.login}_70{p.number}/hw1.ipynb",
    "plain folder": "{p.login}.ipynb",
}


@pytest.mark.parametrize(
    ("roster", "system"),
    [(r, s) for r in ROSTERS for s in NAMES if r != "Canvas" or s == "plain folder"],
)
def test_a_login_in_a_files_name_finds_the_student_on_any_roster(inbox, roster, system):
    students = import_roster(inbox.course, inbox.file(as_csv(ROSTERS[roster]))).added
    result = inbox.collect({NAMES[system].format(p=p): p.login for p in CLASS})
    owners = {path.split("/")[0]: text for path, text in inbox.current().items()}
    assert owners == {student: p.login for student, p in zip(students, CLASS, strict=True)}
    assert (result.system, enrolled(inbox)) == (system, students)


@pytest.mark.parametrize(
    "name", ["44-9001 - jlee Jo Lee - Jan 15, 2027 805 PM/a.ipynb", "a/b/Lee_Jo_jlee_44/a.ipynb"]
)
def test_a_roster_with_no_logins_goes_by_the_name(inbox, name):
    import_roster(inbox.course, inbox.file("id,name\n007,Jo Lee\n"))
    assert list(inbox.collect({name: ""}).outcomes) == ["007"]


def test_a_folder_around_a_plain_class_is_no_ilias_student(inbox):
    result = inbox.collect({f"my_stats_class_2027/{p.login}.ipynb": "" for p in CLASS})
    assert list(result.outcomes) == [p.login for p in CLASS]


@pytest.mark.parametrize("name", [lambda p: canvas_name(p, "hw1.ipynb"), "{0.login}.ipynb".format])
def test_with_a_roster_an_unknown_name_is_listed_and_not_enrolled(inbox, name):
    import_roster(inbox.course, inbox.file(as_csv(canvas_rows(CLASS[:1], 10))))
    download = {name(p): "" for p in CLASS[:2]}
    for _ in range(2):  # The second time, everyone on the roster has handed in.
        ((file, why),) = inbox.collect(download).unplaced
        assert (file, enrolled(inbox)) == (name(CLASS[1]), ["1001"])
        assert "is not on the roster" in why
    with_sheet = inbox.collect(download, sheet=inbox.file(as_csv(canvas_rows(CLASS, 10))))
    assert (with_sheet.newcomers, with_sheet.unplaced) == (["1002"], [])


def test_students_entered_in_nbgrader_are_a_roster(inbox):
    with inbox.course.gradebook() as gradebook:
        gradebook.add_student("student01")
    assert list(inbox.collect({"student01.ipynb": "", "final.ipynb": ""}).outcomes) == ["student01"]


def test_without_a_roster_a_latecomer_is_enrolled_but_not_the_test_student(inbox):
    inbox.collect({canvas_name(CLASS[0], "hw1.ipynb"): ""})
    inbox.collect({canvas_name(CLASS[1], "hw1.ipynb"): "", "studenttest_9_5_hw1.ipynb": ""})
    assert enrolled(inbox) == ["1001", "1002"]


def test_an_id_that_several_students_share_finds_none_of_them(inbox):
    import_roster(inbox.course, inbox.file("id,login\n1,none\n2,none\n"))
    with pytest.raises(CourseError, match="none is not on the roster"):
        inbox.collect({"none.ipynb": ""})


def test_namesakes_are_not_missing_when_nothing_else_was_handed_in(inbox):
    import_roster(inbox.course, inbox.file("id,name\na,Student Same\nb,Student Same\n"))
    with pytest.raises(CourseError, match="could be a or b"):
        inbox.collect({"Student Same_8_assignsubmission_file/hw1.ipynb": ""})
    assert read_unplaced(inbox.course, "hw1") == {"8": ["a", "b"]}
