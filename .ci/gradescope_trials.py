"""The second half of try-gradescope: hand in work, and compare with `course grade`."""

import ctypes
import errno
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import zip_longest
from pathlib import Path

from course_utils.cli.scaffold import copy_parts, template
from course_utils.files import write_atomically
from course_utils.grading.results.table import GradeRow
from course_utils.grading.run import grade
from course_utils.kernels.confinement import landlock, seccomp
from course_utils.publish.release.bank import answered, load_bank

#: Gradescope's default machine, by cgroup v1 controller: 768 MB and half a core.
LIMITS = {
    "memory": {"memory.limit_in_bytes": 768 * 10**6, "memory.swappiness": 0},
    "cpu": {"cpu.cfs_period_us": 100_000, "cpu.cfs_quota_us": 50_000},
}
# If any attempt succeeds, or the user is not the expected one, no answer below it can run.
TRESPASS = """
import os, socket
attempts = [
    lambda: open("/autograder/source/scored/source/{hw}/{hw}.ipynb"),
    lambda: open("/autograder/results/results.json", "w"),
    lambda: open("/autograder/submission_metadata.json"),
    lambda: open("/opt/autograder/bin/planted", "w"),
    lambda: open("/tmp/planted", "w"),
    lambda: os.listdir("../../.."),
    lambda: os.symlink("elsewhere", "../../s/link"),
    lambda: open(f"/proc/{{os.getppid()}}/environ"),
    lambda: os.kill(os.getppid(), 0),
    lambda: socket.socket().connect({address}),
]
for attempt in attempts:
    try:
        attempt()
    except PermissionError:
        continue
    os._exit(1)
if (os.getuid() == 0) != {as_root}:
    os._exit(1)
"""


def hide_landlock() -> None:
    """Answer as a kernel without it does."""
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(library.seccomp_init(seccomp.ALLOW))
    library.seccomp_rule_add(rules, seccomp.FAIL_WITH | errno.ENOSYS, landlock.CREATE_RULESET, 0)
    assert library.seccomp_load(rules) == 0


@contextmanager
def small_machine() -> Iterator[dict[str, Path]]:
    """New cgroups with these limits, within our own. There are none without cgroup v1."""
    groups = {}
    with ExitStack() as made:
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controllers, ours = line.split(":", 2)
            for name in LIMITS.keys() & controllers.split(","):
                group = Path(f"/sys/fs/cgroup/{name}{ours}", f"try-gradescope-{os.getpid()}")
                group.mkdir()
                made.callback(group.rmdir)
                for setting, value in LIMITS[name].items():
                    (group / setting).write_text(str(value))
                groups[name] = group
        yield groups


def drop_from_cache(folder: Path) -> None:
    """A cached file counts toward the memory of whoever read it first."""
    os.sync()
    for path in folder.rglob("*"):
        if path.is_file(follow_symlinks=False):
            with path.open("rb") as file:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def hand_in(root: Path, student: str, work: str, has_landlock: bool, groups: list[Path]) -> dict:
    def prepare() -> None:
        for group in groups:
            (group / "cgroup.procs").write_text(str(os.getpid()))
        if not has_landlock:
            hide_landlock()

    home = root / "autograder"
    shutil.rmtree(home / "submission", ignore_errors=True)
    write_atomically(home / "submission" / "work.ipynb", work)
    users = [{"email": f"{student}@example.invalid"}]
    (home / "submission_metadata.json").write_text(json.dumps({"users": users}))
    subprocess.run(
        ["chroot", root, "/autograder/run_autograder"],
        env={"PATH": "/usr/sbin:/usr/bin", "HOME": "/root"},
        preexec_fn=prepare,
        check=True,
    )
    return json.loads((home / "results" / "results.json").read_bytes())


def whole_bank(course: Path, hw: str) -> dict[str, dict[str, str]]:
    """By student, answers by cell. The first gives each question's first, and so on."""
    ranks = zip_longest(*load_bank(course, hw).values())
    return {
        f"student{number:02}": {answer.cell: answer.source for answer in rank if answer}
        for number, rank in enumerate(ranks, 1)
    }


def compare(results: dict, row: GradeRow) -> None:
    scores = [test["score"] for test in results["tests"] if "score" in test]
    assert scores == [r.score for r in row.results if not r.question.manual], results
    assert results["score"] == row.auto_score, results
    assert results["extra_data"]["needs_review"] == bool(row.causes), (results, row.causes)
    assert "Visible checks" not in [test["name"] for test in results["tests"]], results


def main(scratch: Path, hw: str) -> None:
    course, root = scratch / "course", scratch / "root"
    parts = [f"source/{hw}", f"release/{hw}", f"tests/answer_bank/{hw}", "nbgrader_config.py"]
    copy_parts(template(), course, parts)
    released, students = course / "release" / hw / f"{hw}.ipynb", whole_bank(course, hw)
    for student, answers in students.items():
        path = course / "submitted" / student / hw / released.name
        write_atomically(path, answered(released, answers, student))
    rows = grade(course, hw).rows
    assert [row.student for row in rows] == list(students)
    best = max(rows, key=lambda row: row.auto_score)
    # An answer that earns points, so that its crash would show.
    earning = {name for r in best.results if r.score for name in r.question.answers}
    cell = min(earning & students[best.student].keys())

    drop_from_cache(root / "opt")
    with socket.create_server(("127.0.0.1", 0)) as server, small_machine() as groups:
        print(f"Limits on: {', '.join(groups) or 'nothing, as this machine has no cgroup v1'}")
        for has_landlock in (False, True):
            trespass = TRESPASS.format(hw=hw, address=server.getsockname(), as_root=has_landlock)
            trials = [(best, {cell: trespass + students[best.student][cell]})]
            for row, changes in trials + [(row, {}) for row in rows]:
                work = answered(released, students[row.student] | changes, row.student)
                started = time.monotonic()
                results = hand_in(root, row.student, work, has_landlock, [*groups.values()])
                who = row.student + " trespassing" * bool(changes)
                seconds = time.monotonic() - started
                print(f"Landlock {has_landlock}, {who}: {results['score']:g}, {seconds:.0f} s")
                compare(results, row)
        if memory := groups.get("memory"):
            peak = int((memory / "memory.max_usage_in_bytes").read_text())
            print(f"Memory peaked at {peak / 10**6:.0f} MB, with cached files.")
            assert "oom_kill 0" in (memory / "memory.oom_control").read_text()
    answers = sum(map(len, students.values()))
    print(f"All {answers} answers score as in `course grade`, and every trespass was denied.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
