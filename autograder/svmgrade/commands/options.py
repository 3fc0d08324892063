"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

CourseDir = Annotated[
    Path | None,
    typer.Option("--course", help="Your edited copy of the course.", show_default="the packaged"),
]
Lessons = Annotated[
    list[str] | None,
    typer.Option("--lesson", help="Such as 03_hard_margin. May be repeated.", show_default="all"),
]

# For a command that hands the options it does not know on to JupyterLab.
PASS_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
