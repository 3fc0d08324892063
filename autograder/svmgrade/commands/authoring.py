"""The commands for an instructor who edits the course."""

from pathlib import Path
from typing import Annotated

import typer


def build(
    lesson: Annotated[list[str] | None, typer.Option()] = None,
    course: Annotated[Path | None, typer.Option()] = None,
) -> None:
    """Regenerate the exercises' data and re-execute the master lessons, in place."""
    from svmgrade.course import Course
    from svmgrade.publishing import building

    opened = Course.open(course)
    for each in opened.select(lesson):
        building.build(opened, each)
        typer.echo(f"Built {each.name}.")
