"""All that the instructor gave, listed at once and read one student at a time."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Self
from zipfile import ZipFile

from svmgrade.errors import CourseError
from svmgrade.intake import layouts
from svmgrade.intake.choosing import choose
from svmgrade.intake.files import ZIP_ERRORS, File, list_archive, list_folder, on_disk
from svmgrade.intake.lessons import Catalogue
from svmgrade.records import Submission

if TYPE_CHECKING:
    from svmgrade.course import Course


class Batch:
    """The submissions under a path. Iterating reads them; `close`, or `with`, lets go of a zip.

    `students` is known before any file is read. Each of them yields at least one submission,
    and at most one for a lesson. `ignored` holds the files that are nobody's work.
    """

    def __init__(self, path: Path, course: "Course") -> None:
        self._catalogue = Catalogue(course.lessons)
        self.layout: layouts.Layout = "folder"
        self.ignored: tuple[str, ...] = ()
        with ExitStack() as opened:
            self._hand_ins = self._sort(path.resolve(), opened)
            if not self._hand_ins:
                raise CourseError(
                    f"{path} holds nobody's work. Give a notebook, a folder with a file or a "
                    "subfolder for each student, or the zip that the LMS made."
                )
            self.close = opened.pop_all().close
        self.students = tuple(hand_in.student for hand_in in self._hand_ins)

    def by_student(self) -> Iterator[list[Submission]]:
        return (choose(hand_in, self._catalogue) for hand_in in self._hand_ins)

    def __iter__(self) -> Iterator[Submission]:
        return (submission for chosen in self.by_student() for submission in chosen)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _sort(self, path: Path, opened: ExitStack) -> list[layouts.HandIn]:
        zipped = path.is_file() and path.suffix.lower() == ".zip"
        files = _list_zip(path, opened) if zipped else _list(path)
        work = [file for file in files if not layouts.PAPERWORK.fullmatch(file.parts[0])]
        if path.is_dir() and len(work) == 1 and work[0].suffix == ".zip" and not work[0].refusal:
            download = _list_download(path.joinpath(*work[0].parts), opened)
            files = download or files

        lessons = self._catalogue.lessons
        depth = layouts.find_depth(files, lessons, zipped)
        if layouts.is_one_course(files, depth, lessons):
            return [layouts.one_student(path.name, files)]
        self.layout, hand_ins, ignored = layouts.sort_by_student(files, depth)
        self.ignored = tuple(ignored)
        return hand_ins


def collect(path: Path | str, course: "Course") -> Batch:
    """The submissions in a notebook, a folder or an LMS's download.

    >>> with collect("submissions.zip", course) as batch:  # doctest: +SKIP
    ...     for submission in batch:
    ...         print(submission.student, submission.lesson, submission.problem)
    """
    return Batch(Path(path), course)


def _list(path: Path) -> list[File]:
    if not path.exists():
        raise CourseError(f"{path} does not exist. Give a notebook, a folder or an LMS's zip.")
    return list(list_folder(path)) if path.is_dir() else [on_disk(path, (path.name,))]


def _list_zip(path: Path, opened: ExitStack) -> list[File]:
    try:
        return list(list_archive(opened.enter_context(ZipFile(path))))
    except ZIP_ERRORS as error:
        raise CourseError(
            f"{path} cannot be opened as a zip ({error}). Download it again."
        ) from None


def _list_download(path: Path, opened: ExitStack) -> list[File]:
    """The files of a zip that lies alone in a folder, if an LMS made it and not a student."""
    try:
        files = _list_zip(path, opened)
    except CourseError:
        return []
    return files if layouts.recognise({file.parts[0] for file in files})[0] != "folder" else []
