"""Set due dates, extensions and hand-in times where nbgrader keeps them."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, tzinfo
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry, Student, SubmittedAssignment

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.gradebook.due_dates import (
    due_date,
    end_of,
    follow_due_date,
    grant,
    record_closed,
    still_running,
)
from course_utils.grading.gradebook.groups import partners_of
from course_utils.grading.lms import roster
from course_utils.grading.lms.people import Person
from course_utils.grading.model.course import Course
from course_utils.grading.model.receipt import TIMESTAMP, Receipt
from course_utils.grading.model.times import course_zone, in_utc, local_time, moment, timestamp_text
from course_utils.grading.results.refresh import changing


def set_due_date(course: Course, assignment: str, when: str) -> tuple[str, dict[str, str]]:
    """Return the class's due date, and that of each student who has or had a later one."""
    zone = course_zone(course.config)
    due = in_utc(moment(when, zone))
    with changing(course, assignment) as gradebook:
        submissions = gradebook.update_or_create_assignment(assignment).submissions
        follow_due_date(gradebook.db, submissions, zone)
        extended = [each for each in submissions if each.extension]
        gradebook.update_or_create_assignment(assignment, duedate=due)
        follow_due_date(gradebook.db, submissions, zone)
        gradebook.db.commit()
        extended += [each for each in submissions if each.extension]
        return local_time(due, zone), {
            each.student_id: local_time(each.duedate, zone) for each in extended
        }


def extend(course: Course, assignment: str, who: str, until: str) -> str:
    """Replace a student's extension, and return their own due date."""
    zone = course_zone(course.config)
    with changing(course, assignment) as gradebook:
        due = due_date(gradebook, assignment)
        if due is None:
            raise CourseError(f"{assignment} has no due date to extend: set one with `course due`.")
        if (end := end_of(until, due, zone)) < due:
            raise CourseError(f"An extension must end after the due date, {local_time(due, zone)}.")
        student = find_student(course, gradebook, assignment, who)
        grant(gradebook.db, submission_of(gradebook, assignment, student), until, zone)
        gradebook.db.commit()
    return local_time(end, zone)


def close(course: Course, assignment: str, solutions: bool) -> None:
    """Put the feedback in full, unless someone can still hand in on time."""
    zone = course_zone(course.config)
    with changing(course, assignment) as gradebook:
        ends = still_running(gradebook, assignment, zone)
        if ends:
            who = max(ends, key=ends.__getitem__)
            what = f"{who}'s extension runs" if who else "Students can hand in"
            raise CourseError(
                f"{what} until {local_time(ends[who], zone)}, and feedback in full gives the "
                f"hidden tests away: close {assignment} after that."
            )
        record_closed(gradebook, assignment, solutions)


def honour_extensions(
    gradebook: Gradebook, assignment: str, ends: Mapping[str, datetime], zone: tzinfo
) -> list[str]:
    """Take over the LMS's dates, unless a student has a later one. Return those who gain time."""
    if not ends:
        return []
    work = gradebook.update_or_create_assignment(assignment)
    granted, gainers = follow_due_date(gradebook.db, work.submissions, zone), []
    for student, end in ends.items():
        if student not in granted or in_utc(end) > end_of(granted[student], work.duedate, zone):
            submission = submission_of(gradebook, assignment, student)
            grant(gradebook.db, submission, timestamp_text(end), zone)
            gainers += [student] * bool(submission.extension)
    gradebook.db.commit()
    return gainers


def set_hand_in_time(course: Course, assignment: str, who: str, when: str) -> str:
    """The instructor's word also makes a draft count, and stands in for a damaged receipt."""
    zone = course_zone(course.config)
    time = moment(when, zone)
    with changing(course, assignment) as gradebook:
        student = find_student(course, gradebook, assignment, who)
        members = partners_of(gradebook.db, assignment, student)
        folders = [course.folder("submitted", each, assignment) for each in members]
        if not any(folder.is_dir() for folder in folders):
            raise CourseError(f"{student} has no work for {assignment}: collect it first.")
        for folder in filter(Path.is_dir, folders):
            write_atomically(folder / TIMESTAMP, timestamp_text(time))
            replace(Receipt.of(folder), draft=False).save(folder)
    return local_time(in_utc(time), zone)


def submission_of(gradebook: Gradebook, assignment: str, student: str) -> SubmittedAssignment:
    """nbgrader keeps an extension on the submission, so one granted in advance needs a row."""
    try:
        return gradebook.find_submission(assignment, student)
    except MissingEntry:
        owner = gradebook.db.get(Student, student) or Student(id=student)
        work = gradebook.find_assignment(assignment)
        gradebook.db.add(submission := SubmittedAssignment(student=owner, assignment=work))
        return submission


def find_student(course: Course, gradebook: Gradebook, assignment: str, who: str) -> str:
    """The student with this id, email or name."""
    known = roster.directory(gradebook, roster.receipts(course, assignment), ())
    if who in known.students:
        return who
    (match,) = known.match_all([Person(last_name=who, ids=(who,))])
    if not match.student:
        raise CourseError(
            f'"{who}" {match.doubt or "is not in this course"}: '
            "give an id that `course roster` lists."
        )
    return match.student
