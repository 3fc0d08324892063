"""`svm-course gradescope`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from svmgrade.commands.options import CourseDir


class Visibility(StrEnum):
    visible = "visible"
    after_due_date = "after_due_date"
    after_published = "after_published"


def gradescope(
    lesson: Annotated[str, typer.Argument(help="The lesson's name, such as 04_soft_margin.")],
    out: Annotated[
        Path | None, typer.Option(help="The zip to write.", show_default="LESSON-autograder.zip")
    ] = None,
    visibility: Annotated[
        Visibility, typer.Option(help="When students see their marks.")
    ] = Visibility.visible,
    course: CourseDir = None,
) -> None:
    """Build a Gradescope autograder for one lesson. It holds the answers."""
    from svmgrade.course import Course
    from svmgrade.gradescope.building import build_autograder

    (chosen,) = Course.open(course).select([lesson])
    target = out or Path(f"{lesson}-autograder.zip")
    build_autograder(chosen, target, visibility.value)
    points = sum(cell.points for cell in chosen.cells if cell.role == "test")
    typer.echo(f"Upload {target} under Configure Autograder. Set Autograder Points to {points:g}.")
