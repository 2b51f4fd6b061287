import csv
import io
from datetime import UTC, datetime

import pytest
from generated_class import as_csv, brightspace_rows, canvas_rows, moodle_rows, pupils
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils.errors import CourseError
from course_utils.grading.lms.people import Directory, Person
from course_utils.grading.lms.roster import import_roster, students_in
from course_utils.grading.lms.sheets import Grid
from course_utils.grading.lms.vendors import read_sheet
from course_utils.grading.model.times import moment, wall_clock

CLASS = pupils(6)
SHEETS = {
    "Canvas": canvas_rows(CLASS, 10),
    "Moodle": moodle_rows(CLASS, 10),
    "Brightspace": brightspace_rows(CLASS, 10),
    "plain folder": [["Student ID", "First name", "Last name"]]
    + [[f"{p.number:03}", p.first, p.last] for p in CLASS],
}
SAVED_AS = {
    "semicolons": lambda rows: as_csv(rows, delimiter=";"),
    "tabs": lambda rows: as_csv(rows, delimiter="\t"),
    "Windows": lambda rows: "\ufeff" + as_csv(rows, lineterminator="\r\n", quoting=csv.QUOTE_ALL),
    "title and gaps": lambda rows: as_csv([["Stats 1"], [], *rows[:4], ["", ""], *rows[4:], []]),
    "capitals": lambda rows: as_csv([[name.upper() for name in rows[0]], *rows[1:]]),
    "no last line end": lambda rows: as_csv(rows).rstrip("\n"),
}


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("system", SHEETS)
def test_a_sheet_reads_the_same_however_it_was_saved(inbox, system, form):
    text = SAVED_AS[form](SHEETS[system])
    clean, saved = read_sheet(inbox.file(as_csv(SHEETS[system]))), read_sheet(inbox.file(text))
    assert saved.system.name == system
    assert [person.name for person in saved.people] == [p.name for p in CLASS]
    assert saved.people == clean.people
    assert [c.index for c in saved.grade_columns] == [c.index for c in clean.grade_columns]
    assert saved.grid.text() == text


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            "ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;"
            "Bewertung kann geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)",
            "Teilnehmer/in{n};Student N0{n};s{n}@example.edu;Abgegeben;;10,00;Ja;"
            "Freitag, 15. Januar 2027, 20:05;-",
        ),
        (
            "Tunniste;Koko nimi;Sähköpostiosoite;Tila;Arvosana;Maksimi;Voi muuttaa;"
            "Muokattu (palautus);Muokattu (arviointi);Palaute",
            "Osallistuja {n};Student N0{n};s{n}@example.edu;Palautettu;10;10;Kyllä;"
            "perjantai, 15. tammikuuta 2027, 20:05;-;",
        ),
    ],
    ids=["German", "Finnish, all with full marks"],
)
def test_a_translated_moodle_worksheet_is_read_by_its_layout(inbox, header, row):
    sheet = read_sheet(inbox.file("\n".join([header, row.format(n=1), row.format(n=2)])))
    assert sheet.people[1] == Person("Student", "N02", "s2@example.edu", "Participant 2")
    assert [column.index for column in sheet.grade_columns] == [4]
    assert wall_clock(sheet.rows[0][sheet.time]) == datetime(2027, 1, 15, 20, 5)


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.lists(st.text('a,;"\n\r é='), min_size=3, max_size=3), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_one_cell_changes_and_the_csv_module_sees_no_other(cells, separator, quoting):
    rows = [["id", "x", "y", "z"], *([str(n), *row] for n, row in enumerate(cells))]
    grid = Grid(
        as_csv(rows, delimiter=separator, quoting=quoting, lineterminator="\r\n"), separator, 0
    )
    grid.put_number(grid.body[-1], 2, "7,5")
    rows[-1][2] = "7,5"
    assert list(csv.reader(io.StringIO(grid.text(), newline=""), delimiter=separator)) == rows


def test_a_roster_keeps_leading_zeros_and_knows_ids_that_lost_them(inbox):
    import_roster(inbox.course, inbox.file("Matrikelnummer;Vorname;Nachname\n007;Stüdent;Ñ07\n"))
    again = import_roster(inbox.course, inbox.file("id\n7\n"))
    with inbox.course.gradebook() as gradebook:
        assert students_in(gradebook) == {"007": Person("Stüdent", "Ñ07")}
    assert again.known == ["007"]


def test_ids_that_differ_only_in_lost_zeros_are_not_guessed():
    known = Directory({"07": Person(), "007": Person()}, {})
    assert known.match_all([Person(ids=("7",))])[0].doubt == "could be 007 or 07"
    assert known.match_all([Person(ids=("07",))])[0].student == "07"


def test_a_namesake_in_another_section_is_another_student(inbox):
    import_roster(inbox.course, inbox.file("id,name\na1,Student Twin\n"))
    assert import_roster(inbox.course, inbox.file("id,name\nb2,Student Twin\n")).added == ["b2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no column such as id"),
        (b"PK\x03\x04\x00\xff", "or a workbook"),
        ("id,name\nann,Student N01\n".encode("utf-16"), "UTF-16"),
        ("name\tid\nStudent N01\tann\n".encode("utf-16-be"), "UTF-16"),
        (b"Identifier,Status,Grade\nParticipant 1,No submission,\n", "blind marking"),
        (b"id,name\n", "lists no students"),
        ("id,name\n1,Stüdent Ñ07\n".encode("cp1252"), "not UTF-8"),
        (b"id,name\n1.23457E+11,Student N01\n", "has rounded the id"),
        (b"id,name\n1,Student N01\n1,Student N02\n", "two different rows for 1"),
    ],
)
def test_a_roster_that_cannot_be_used_names_the_cause(inbox, content, cause):
    with pytest.raises(CourseError, match=cause):
        import_roster(inbox.course, inbox.file(content))


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-16 20:05", "2027-03-16-20-05-00", "Tuesday, 16 March 2027, 8:05 PM",
        "Tuesday, March 16, 2027, 8:05\u202fPM", "Mar 16, 2027 805 PM", "16 March, 2027 2005",
        "Dienstag, 16. März 2027, 20:05", "mardi 16 mars 2027, 20:05",
        "martes, 16 de marzo de 2027, 20:05",
        "16.03.2027 20:05", "3/16/27 8:05 pm", "16/03/2027 20:05",
        "2027년 3월 16일 오후 8:05", "화요일, 16 3월 2027, 오후 8:05", "2027년 3월 16일, PM 8:05",
        "2027年3月16日 午後8:05", "2027年03月16日(火曜日) 20:05", "2027年3月16日星期二下午8:05",
        "2027年3月16日 晚上8:05", "16 Mart 2027 Salı ÖS 8:05", "2027. március 16. du. 8:05",
    ],
)  # fmt: skip
def test_times_as_they_are_written(text):
    assert wall_clock(text) == datetime(2027, 3, 16, 20, 5)


@pytest.mark.parametrize(
    "text",
    [
        "03/04/2027 20:05",
        "2027-03-16",
        "16 March 2027",
        "2027-02-30 10:00",
        "soon",
        "16 March 2570 20:05",
        "2027年3月16日 晚上12:05",
    ],
)
def test_a_time_is_never_guessed(text):
    with pytest.raises(CourseError, match="write it as"):
        wall_clock(text)


@pytest.mark.parametrize(
    ("text", "hour"), [("오전 12:05", 0), ("오후 12:05", 12), ("오전 10:05", 10), ("at 10:05", 10)]
)
def test_a_word_before_the_hour_may_say_which_half_of_the_day(text, hour):
    assert wall_clock(f"5 1월 2027, {text}") == datetime(2027, 1, 5, hour, 5)


@pytest.mark.parametrize(
    "test_student", [["Student", "Test", "9", "", ""], ["Étudiant", "test", "9", "", "3f" * 20]]
)
def test_canvas_test_student_is_left_out_when_names_are_split(inbox, test_student):
    header, *rows = canvas_rows(CLASS, 10)
    split = [[*(row[0].split(", ") + [""])[:2], *row[1:]] for row in rows]
    text = as_csv([["LastName", "FirstName", *header[1:]], *split, [*test_student, "Stats 1"]])
    assert import_roster(inbox.course, inbox.file(text)).added == [p.canvas_id for p in CLASS]


@pytest.mark.parametrize("zone", [" America/New_York", " -0400", "-04:00"])
def test_a_typed_time_may_name_its_zone(zone):
    assert moment(f"2027-07-01 20:00{zone}", UTC) == datetime(2027, 7, 2, tzinfo=UTC)
