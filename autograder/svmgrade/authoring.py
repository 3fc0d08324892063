"""The vocabulary of an exercise module: exercises, their examples and their known mistakes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from svmlab.checking.judges.base import Judge

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Example:
    """The arguments of one call, in the order of the function's signature."""

    args: tuple[Any, ...]
    part: str = ""
    note: str = ""


def example(*args: Any, part: str = "", note: str = "") -> Example:
    """One input. `note` completes "On ...", and `part` names the graded cell that uses it."""
    return Example(args, part, note)


@dataclass(frozen=True)
class Mistake:
    """A small wrong answer, and what to tell a student whose answer behaves like it."""

    id: str
    advice: str
    function: Callable[..., Any]


@dataclass
class Exercise:
    """All of an exercise that its notebook does not hold."""

    name: str
    judge: Judge
    visible: Sequence[Example]
    hidden: Sequence[Example]
    hints: Sequence[str]
    parts: dict[str, str] = field(default_factory=dict)  # name: what that graded cell tests
    may_borrow: bool = False  # whether an answer may call svmlab's or scikit-learn's solvers
    forbidden: Sequence[str] = ()  # what it may not call in any case, such as "cross_validate"
    mistakes: list[Mistake] = field(default_factory=list)

    def mistake(self, id: str, advice: str = "") -> Callable[[F], F]:
        """Register the decorated function as a known mistake.

        A second way to make the same mistake repeats `id` and leaves out `advice`.
        """

        def register(function: F) -> F:
            said = advice or next((m.advice for m in self.mistakes if m.id == id), "")
            if not said:
                raise ValueError(f"The mistake {id!r} of {self.name} needs its advice.")
            self.mistakes.append(Mistake(id, said, function))
            return function

        return register
