"""Pack one lesson, and the code that grades it, as Gradescope's autograder zip."""

import json
import shutil
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import svmgrade
import svmlab
from svmgrade.compiling import load_checks, store_checks
from svmgrade.course import Course, Lesson
from svmgrade.errors import CourseError

SCRIPTS = ("setup.sh", "run_autograder")
COMMENT = b"svm-course autograder"


def build_autograder(lesson: Lesson, target: Path, visibility: str) -> None:
    """All that is secret goes under `course/`; `packages/` may be read by students' code."""
    if target.exists() and not (target.is_file() and _ends_with(target, COMMENT)):
        raise CourseError(f"{target} exists and is no earlier autograder. Give --out another name.")
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        _copy_lesson(lesson, source / "course")
        requirements = _copy_packages(source / "packages")
        (source / "requirements.txt").write_text(requirements)
        settings = {"lesson": lesson.name, "visibility": visibility}
        (source / "settings.json").write_text(json.dumps(settings))

        target.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.comment = COMMENT
            for name in SCRIPTS:
                # Spelled out, because Windows keeps neither the mode nor the line ends.
                entry = ZipInfo(name)
                entry.create_system, entry.external_attr = 3, 0o100755 << 16
                archive.writestr(entry, Path(__file__).with_name(name).read_text())
            for path in sorted(source.rglob("*")):
                if path.is_file():
                    archive.write(path, path.relative_to(source))


def _copy_lesson(lesson: Lesson, root: Path) -> None:
    (root / "notebooks" / lesson.name).mkdir(parents=True)
    (root / "exercises").mkdir()
    shutil.copy(lesson.path, root / "notebooks" / lesson.name)
    if lesson.module_path.exists():
        shutil.copy(lesson.module_path, root / "exercises")
    store_checks(Course.open(root).lessons[lesson.name], load_checks(lesson))


def _copy_packages(root: Path) -> str:
    """Copy both packages without the packaged course, and return what they require."""
    packaged = Course.open()
    secret = {packaged.notebooks_dir, packaged.exercises_dir, packaged.hidden_dir}

    def left_out(directory: str, names: list[str]) -> list[str]:
        return [name for name in names if name == "__pycache__" or Path(directory, name) in secret]

    requirements = ""
    for package in (svmlab, svmgrade):
        directory = Path(package.__path__[0]).resolve()
        shutil.copytree(directory, root / package.__name__, ignore=left_out)
        requirements += (directory / "requirements.txt").read_text()
    return requirements


def _ends_with(path: Path, ending: bytes) -> bool:
    return path.read_bytes().endswith(ending)
