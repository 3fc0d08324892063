"""The files in a folder or a zip, as one kind of thing. Nothing is extracted or written."""

import io
import os
import stat
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from svmgrade.intake import limits
from svmgrade.intake.limits import MB, Unreadable

ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
ALONE = "Hand in the .ipynb file alone."
LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "node_modules", "site-packages"}


@dataclass(frozen=True)
class File:
    """A file that has not been read yet, or, with `refusal`, one that will not be."""

    parts: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    refusal: str = ""

    @property
    def path(self) -> str:
        return printable("/".join(self.parts))

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.parts[-1]).suffix.lower()

    def check(self) -> None:
        """Refuse the file, if it is to be refused, without opening it."""
        if self.refusal:
            raise Unreadable(self.refusal)
        limit = limits.ARCHIVE_BYTES if self.suffix == ".zip" else limits.FILE_BYTES
        if self.size > limit:
            raise Unreadable(
                f"has {self.size / MB:,.0f} MB, and the limit is {limit / MB:g} MB. "
                f"Clear the notebook's outputs. {ALONE}"
            )

    def read(self) -> bytes:
        self.check()
        try:
            with self.open() as stream:
                return stream.read(self.size + 1)  # a zip may understate what it unpacks to
        except ZIP_ERRORS as error:
            cause = getattr(error, "strerror", None) or printable(str(error))
            raise Unreadable(f"could not be read ({cause}). Fetch or hand it in again.") from None


def printable(name: str) -> str:
    """A file's name without control characters and undecodable bytes."""
    return "".join(letter if letter.isprintable() else "_" for letter in name)


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that programs leave behind."""
    return name.lower() in LITTER or (name.startswith((".", "~$")) and name != "..")


def list_folder(folder: Path) -> Iterator[File]:
    """Every file below `folder`. Links are not followed; an empty subfolder is listed too."""
    pending: list[tuple[str, ...]] = [()]
    while pending:
        parts = pending.pop()
        try:
            with os.scandir(folder.joinpath(*parts)) as listing:
                entries = [entry for entry in listing if not is_litter(entry.name)]
        except OSError as error:
            yield File((*parts, ""), refusal=f"could not be opened ({error.strerror}).")
            continue
        if len(parts) == 1:
            yield File((*parts, ""))
        for entry in entries:
            here = (*parts, entry.name)
            if entry.is_dir(follow_symlinks=False):
                pending.append(here)
            else:
                yield on_disk(Path(entry.path), here)


def on_disk(path: Path, parts: tuple[str, ...]) -> File:
    try:
        status = path.lstat()
    except OSError as error:
        return File(parts, refusal=f"could not be opened ({error.strerror}).")
    if not stat.S_ISREG(status.st_mode):
        return File(parts, refusal=f"is a link or a special file, which is never opened. {ALONE}")
    return File(parts, status.st_size, lambda: path.open("rb"))


def list_archive(archive: ZipFile, within: tuple[str, ...] = ()) -> Iterator[File]:
    """Every file in an open zip. A folder is listed with an empty last part."""
    for entry in archive.infolist():
        *folders, name = entry.filename.replace("\\", "/").split("/")
        parts = (*(part for part in folders if part not in ("", ".")), name)
        if any(map(is_litter, parts)):
            if len(parts) > 1 and not is_litter(parts[0]):
                yield File((*within, parts[0], ""))
        elif parts != ("",):
            opener = partial(archive.open, entry)
            yield File((*within, *parts), entry.file_size, opener, _refusal(entry))


def open_archive(file: File, content: bytes) -> list[File]:
    """The files in a student's zip."""
    if content.count(b"PK\x01\x02") > limits.ARCHIVE_ENTRIES:  # begins each entry of the index
        raise Unreadable(f"holds more than {limits.ARCHIVE_ENTRIES:,} files. {ALONE}")
    try:
        return list(list_archive(ZipFile(io.BytesIO(content)), file.parts))
    except ZIP_ERRORS:
        raise Unreadable(f"is a zip that is damaged or cut short. {ALONE}") from None


def _refusal(entry: ZipInfo) -> str:
    if stat.S_ISLNK(entry.external_attr >> 16):
        return f"is a link, which is never opened. {ALONE}"
    if entry.flag_bits & 1:
        return f"is locked with a password. {ALONE}"
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the others
        return f"is packed by a method other than a zip's usual one. {ALONE}"
    return ""
