"""What was set in each download, with the roster and late policy that go with it.

They are remembered, so that marking by hand, or a rerun with fewer options, exports the same way.
"""

from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

from svmgrade.grading.folder import Folder
from svmgrade.grading.store import Store
from svmgrade.lms import LatePolicy, Roster, read_roster


@dataclass(frozen=True)
class Options:
    """What the instructor said about a download. What is left out stays as it was."""

    roster: Path | None = None
    late_policy: Path | None = None
    column: str | None = None
    lessons: tuple[str, ...] = ()
    coded_only: bool = False
    drop: tuple[str, ...] = ()  # students whose work on these lessons is to be taken out


@dataclass(frozen=True)
class Assignment:
    lessons: list[str]
    layout: str = "folder"
    roster: str = ""  # a copy, named from the folder's private directory
    late_policy: str = ""  # likewise
    column: str | None = None
    coded_only: bool = False

    def read_roster(self, folder: Folder) -> Roster | None:
        if not self.roster:
            return None
        return replace(read_roster(folder.private / self.roster), path=Path(Path(self.roster).name))

    def read_policy(self, folder: Folder) -> LatePolicy:
        path = folder.private / self.late_policy
        return LatePolicy.read(path) if self.late_policy else LatePolicy()


def assignments(store: Store) -> list[Assignment]:
    """The latest is last. No lesson is in two of them."""
    return [Assignment(**fields) for fields in store.setting("assignments", [])]


def record(store: Store, lessons: list[str], layout: str, options: Options) -> Assignment:
    """Make this download's assignment the latest, carrying on from any with the same lessons."""
    known = assignments(store)
    related = [a for a in known if set(a.lessons) & set(lessons)]
    before = related[-1] if related else Assignment(lessons)
    if set(lessons) < set(before.lessons) and not options.lessons:
        lessons = before.lessons  # a few late students need not have done all of it
    latest = Assignment(
        lessons=lessons,
        layout=before.layout if layout == "folder" else layout,
        roster=_copy(store.folder, options.roster) or before.roster,
        late_policy=_copy(store.folder, options.late_policy) or before.late_policy,
        column=options.column or (before.column if before.lessons == lessons else None),
        coded_only=options.coded_only,
    )
    others = []
    for other in known:
        if rest := [name for name in other.lessons if name not in lessons]:
            column = other.column if rest == other.lessons else None
            others.append(replace(other, lessons=rest, column=column))
    store.remember("assignments", [asdict(a) for a in (*others, latest)])
    return latest


def _copy(folder: Folder, path: Path | None) -> str:
    if path is None:
        return ""
    content = path.read_bytes()
    name = f"inputs/{sha256(content).hexdigest()[:16]}/{path.name}"
    folder.write(folder.private / name, content)
    return name
