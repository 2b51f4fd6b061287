"""Set due dates, extensions and hand-in times where nbgrader keeps them."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.gradebook.due_dates import DueDates
from course_utils.grading.gradebook.groups import partners_of
from course_utils.grading.lms.roster import find_student
from course_utils.grading.model.course import Course
from course_utils.grading.model.receipt import TIMESTAMP, Receipt
from course_utils.grading.model.times import in_utc, local_time, moment, timestamp_text
from course_utils.grading.results.rewriting import changing


def set_due_date(course: Course, assignment: str, when: str) -> tuple[str, dict[str, str]]:
    """Return the class's due date, and that of each student who has or had a later one."""
    due = in_utc(moment(when, course.zone))
    with changing(course, assignment) as gradebook:
        dates = DueDates(course, gradebook, assignment)
        dates.settle()
        extended = [each for each in dates.extended() if each.extension]
        gradebook.update_or_create_assignment(assignment, duedate=due)
        dates.settle()
        extended += [each for each in dates.extended() if each.extension]
        own = {each.student_id: local_time(each.duedate, course.zone) for each in extended}
    return local_time(due, course.zone), own


def extend(course: Course, assignment: str, who: str, until: str) -> str:
    """Replace a student's extension, and return their own due date."""
    with changing(course, assignment) as gradebook:
        dates = DueDates(course, gradebook, assignment)
        if dates.due is None:
            raise CourseError(f"{assignment} has no due date to extend: set one with `course due`.")
        if (end := dates.end_of(until)) < dates.due:
            due = local_time(dates.due, course.zone)
            raise CourseError(f"An extension must end after the due date, {due}.")
        dates.grant(find_student(course, gradebook, assignment, who), until)
    return local_time(end, course.zone)


def close(course: Course, assignment: str, solutions: bool) -> None:
    """Put the feedback in full, unless someone can still hand in on time."""
    with changing(course, assignment) as gradebook:
        dates = DueDates(course, gradebook, assignment)
        if ends := dates.still_running():
            who = max(ends, key=ends.__getitem__)
            what = f"{who}'s extension runs" if who else "Students can hand in"
            raise CourseError(
                f"{what} until {local_time(ends[who], course.zone)}, and feedback in full gives "
                f"the hidden tests away: close {assignment} after that."
            )
        dates.close(solutions)


def honour_extensions(dates: DueDates, ends: Mapping[str, datetime]) -> list[str]:
    """Take over the LMS's dates, unless a student has a later one. Return those who gain time."""
    granted, gainers = dates.settle(), []
    for student, end in ends.items():
        is_later = student not in granted or in_utc(end) > dates.end_of(granted[student])
        if is_later and dates.grant(student, timestamp_text(end)):
            gainers.append(student)
    dates.db.commit()
    return gainers


def set_hand_in_time(course: Course, assignment: str, who: str, when: str) -> str:
    """The instructor's word also makes a draft count, and stands in for a damaged receipt."""
    time = moment(when, course.zone)
    with changing(course, assignment) as gradebook:
        student = find_student(course, gradebook, assignment, who)
        members = partners_of(gradebook.db, assignment, student)
        folders = [course.folder("submitted", each, assignment) for each in members]
        if not any(folder.is_dir() for folder in folders):
            raise CourseError(f"{student} has no work for {assignment}: collect it first.")
        for folder in filter(Path.is_dir, folders):
            write_atomically(folder / TIMESTAMP, timestamp_text(time))
            replace(Receipt.of(folder), draft=False).save(folder)
    return local_time(in_utc(time), course.zone)
