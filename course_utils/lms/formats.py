"""How each learning-management system names the files of a download."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    """How one system names the files of a download.

    `pattern` matches a file's name or a folder's. Its groups are `key` (who, to the system),
    `file` (the student's own name for it) and, where the system gives them, `name`, `time`,
    `late` and `serial` (a number that grows with each upload).
    """

    name: str
    pattern: str
    #: What the system's grade sheet puts before the key.
    key_prefix: str = ""
    #: Whether the key is one that a roster lists: a username, a student number.
    key_is_id: bool = False
    #: Whether the key follows the assignment's title, with nothing to tell where that ends.
    titled: bool = False
    #: Whether work that is not marked late is known to be on time.
    marks_late: bool = False
    #: What the system adds to the name of a file that is handed in again.
    copy_suffix: str = ""
    #: Whether its grade sheet is downloaded from one assignment, not from the gradebook.
    one_assignment_a_sheet: bool = False
    #: Whether feedback goes back under the name of the student's own file, and so in its type.
    feedback_replaces_file: bool = False
    #: Whether it takes the whole class's feedback as a zip.
    takes_feedback: bool = True


CANVAS = Format(
    "Canvas",
    r"(?:(?!LATE_|anon_)(?P<name>.*?)_)?(?P<late>LATE_)?(?P<key>anon_[^\W_]+|\d+)_"
    r"(?:(?P<serial>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)",
    marks_late=True,
    feedback_replaces_file=True,
    copy_suffix=r"-\d+(?=\.|$)",
)
MOODLE = Format(
    "Moodle",
    r"(?P<name>.*?)_(?P<key>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?",
    key_prefix="Participant ",
    one_assignment_a_sheet=True,
)
BLACKBOARD = Format(
    "Blackboard",
    r"(?P<key>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<receipt>\.txt))",
    key_is_id=True,
    titled=True,
    takes_feedback=False,
)
BRIGHTSPACE = Format(
    "Brightspace",
    r"(?P<key>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<time>(?:(?! - ).)*\d{4}(?:(?! - ).)*)(?: - (?P<file>.+))?",
)
PLAIN = Format(
    "plain folder",
    r"(?P<key>[^.].*?)(?: ?\(\d+\))?"
    r"(?:\.(?i:ipynb|zip|pdf|html?|py|txt|csv|md|docx?|xlsx?|json|png|jpe?g))?",
    key_is_id=True,
)
SYSTEMS = [MOODLE, BLACKBOARD, BRIGHTSPACE, CANVAS]
