"""The `svm-course` command. Each subcommand imports what it needs when it runs."""

from typing import Any

import typer
from typer.core import TyperGroup

from svmgrade.commands.authoring import build
from svmgrade.errors import CourseError


class Commands(TyperGroup):
    """Shows what the user can put right as a message, with no traceback."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (CourseError, OSError) as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(1) from error


app = typer.Typer(cls=Commands, no_args_is_help=True, add_completion=False)


@app.callback()
def main() -> None:
    """Learn support vector machines in Jupyter, or teach them and grade the class."""


app.command(rich_help_panel="Edit the course")(build)
