"""Whose is each file? The first part of its path tells, in each LMS's own way."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime
from os.path import commonprefix
from typing import Literal

from dateutil import parser

from svmgrade.intake.files import File, printable

Layout = Literal["canvas", "moodle", "blackboard", "brightspace", "folder"]

# A Canvas name may end in a number ("team_1"), so a pair of long numbers is tried first.
CANVAS = [
    re.compile(rf"(?P<name>.*?)_?(?P<late>(?<![^_])LATE_)?(?<![^_]){ids}", re.DOTALL)
    for ids in (
        r"(?P<id>anon_[A-Za-z0-9]{5})_(?P<file>\d+(?=_)|text|link)",
        r"(?P<id>[1-9]\d\d+)_(?P<file>[1-9]\d\d+(?=_)|(text|link)(?=\.html))",
        r"(?P<id>[1-9]\d*)_(?P<file>[1-9]\d*(?=_)|(text|link)(?=\.html))",
    )
]
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+")
BLACKBOARD = re.compile(r"(?P<who>.+?)_attempt_(?P<time>\d{4}(-\d\d){5})")
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.*?) ?- "
    r"(?P<day>[^-]*?\d{4}) (?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?P<half> ?[AaPp][Mm])?"
)
WRAPPERS = {"submitted", "submissions"}
PAPERWORK = re.compile(
    r".*\.(csv|tsv|xlsx?|ods|toml|md|ya?ml|db)|index\.html|(readme|requirements)\.txt", re.I
)
EXTENSIONS = re.compile(r"(\.(ipynb|txt|json|py|zip|pdf|html?|docx?))+$", re.I)


@dataclass(frozen=True)
class Label:
    """What the name of a file or folder says of its owner."""

    id: str
    owner: str  # files with different owners are never put together, whatever their ids
    name: str = ""
    time: datetime | None = None
    late: bool = False
    attachment: str = ""  # Canvas's number for the file


@dataclass
class HandIn:
    """All that one student handed in."""

    student: str
    files: list[tuple[File, Label]] = field(default_factory=list)


def canvas(entry: str) -> Label | None:
    found = next(filter(None, (pattern.match(entry) for pattern in CANVAS)), None)
    if not found:
        return None
    name, user = found["name"], found["id"]
    return Label(user, f"{name}_{user}", name, late=bool(found["late"]), attachment=found["file"])


def moodle(entry: str) -> Label | None:
    found = MOODLE.match(entry)
    return Label(found["id"], found["id"], found["name"]) if found else None


def blackboard(entry: str) -> Label | None:
    """The id still has the assignment's title before it: see `_without_title`."""
    found = BLACKBOARD.match(entry)
    if not found:
        return None
    return Label(found["who"], found["who"], time=_time(found["time"].replace("-", "")))


def brightspace(entry: str) -> Label | None:
    found = BRIGHTSPACE.match(entry)
    if not found:
        return None
    time = _time(f"{found['day']} {found['hour']}:{found['minute']}{found['half'] or ''}")
    return Label(found["id"], f"{found['id']} {found['name']}", found["name"], time)


READERS: dict[Layout, Callable[[str], Label | None]] = {
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,
}


def recognise(entries: Collection[str]) -> tuple[Layout, dict[str, Label]]:
    """The LMS that named at least half of these files and folders, and the labels it gave."""
    entries = [entry for entry in entries if not PAPERWORK.fullmatch(entry) or canvas(entry)]
    for layout, read in READERS.items():
        labels = {entry: label for entry in entries if (label := read(entry))}
        if not labels or 2 * len(labels) < len(entries):
            continue
        if layout != "canvas" or _numbered_by_canvas(labels):
            return layout, _without_title(labels) if layout == "blackboard" else labels
    return "folder", {}


def find_depth(files: list[File], lessons: Collection[str], zipped: bool) -> int:
    """How many folders merely wrap the class, as when a downloaded folder is zipped again."""
    depth = 0
    while len(outer := _entries(files, depth)) == 1:
        inner = _entries(files, depth + 1)
        wraps = (
            outer.pop().lower() in WRAPPERS
            or recognise(inner)[0] != "folder"
            or (zipped and len(inner) > 1 and not is_one_course(files, depth + 1, lessons))
        )
        if not inner or not wraps:
            break
        depth += 1
    return depth


def is_one_course(files: list[File], depth: int, lessons: Collection[str]) -> bool:
    """Whether this level is one learner's copy of the course, and not a list of students."""
    entries = _entries(files, depth)
    if any(file.parts[depth : depth + 2] == ("lib", "svmlab") for file in files):
        entries = _entries([file for file in files if file.suffix in (".ipynb", ".zip")], depth)
    names = {EXTENSIONS.sub("", entry) for entry in entries if not entry.startswith("Untitled")}
    return bool(names) and names <= {*lessons, "notebooks", "svmlab"}


def sort_by_student(files: list[File], depth: int) -> tuple[Layout, list[HandIn], list[str]]:
    """The layout, each student's files, and the paths of the files that are nobody's work."""
    listed = [file for file in files if len(file.parts) > depth and file.parts[depth]]
    layout, labels = recognise({file.parts[depth] for file in listed})
    owned = defaultdict(list)
    ignored = [file.path for file in files if len(file.parts) <= depth]
    for file in listed:
        entry, loose = file.parts[depth], len(file.parts) == depth + 1
        if label := labels.get(entry):
            owned[label.id, False, label.owner].append((file, label))
        elif loose and PAPERWORK.fullmatch(entry):
            ignored.append(file.path)
        else:
            label = Label(EXTENSIONS.sub("", entry) if loose else entry, entry)
            owned[label.id, True, entry].append((file, label))

    keys = sorted(owned)
    names = _distinct([_safe(key[0]) for key in keys])
    hand_ins = [HandIn(name, owned[key]) for name, key in zip(names, keys, strict=True)]
    return layout, hand_ins, sorted(ignored)


def one_student(name: str, files: list[File]) -> HandIn:
    label = Label(EXTENSIONS.sub("", name), name)
    return HandIn(_safe(label.id), [(file, label) for file in files])


def _entries(files: list[File], depth: int) -> set[str]:
    names = {file.parts[depth] for file in files if len(file.parts) > depth}
    return {name for name in names if name and not PAPERWORK.fullmatch(name)}


def _numbered_by_canvas(labels: dict[str, Label]) -> bool:
    """Canvas gives a number to one student, or to one file; a year or a week is shared."""
    owners = {(label.id, label.owner) for label in labels.values()}
    files = {
        (label.attachment, EXTENSIONS.sub("", entry))
        for entry, label in labels.items()
        if label.attachment.isdigit()
    }
    return len(dict(owners)) == len(owners) and len(dict(files)) == len(files)


def _without_title(labels: dict[str, Label]) -> dict[str, Label]:
    """Take the user names from `Title_username`, where either part may hold underscores."""
    shared = commonprefix([label.id for label in labels.values()])  # noqa: RUF071 (not paths)
    title = shared[: shared.rfind("_") + 1]
    return {
        entry: Label(label.id.removeprefix(title), label.owner, time=label.time)
        for entry, label in labels.items()
    }


def _time(text: str) -> datetime | None:
    try:
        return parser.parse(text, ignoretz=True)
    except (ValueError, OverflowError):
        return None


def _safe(name: str) -> str:
    """A name that can be one part of a path, on any system."""
    name = re.sub(r'[\\/:*?"<>|]', "_", printable(name)).strip().rstrip(".")
    return name.encode()[:200].decode(errors="ignore") or "_"


def _distinct(names: list[str]) -> list[str]:
    """Number the repeats. A file system may ignore letter case, so this does."""
    taken = {name.casefold() for name in names}
    uses: Counter[str] = Counter()
    distinct = []
    for name in names:
        key = name.casefold()
        uses[key] += 1
        if uses[key] > 1:
            while f"{key}~{uses[key]}" in taken:
                uses[key] += 1
            name = f"{name}~{uses[key]}"
        distinct.append(name)
    return distinct
