"""What test cells hold in place of a student's functions and objects."""

import builtins
from typing import Any

import numpy as np

from svmgrade.marking.session import Session, Unmarkable
from svmlab.checking import plain
from svmlab.checking.calls import STOPPED, TIMEOUT, UNWRITTEN, Failure, Outcome, Proxy
from svmlab.solvers import errors


class StudentError(BaseException):
    """A student's code failed. An exception of theirs is also of the class that they raised."""

    failure: Failure


class Remote(Proxy):
    """Something of the student's that is not plain data. It can be called, and its attributes read.

    It is equal only to itself, so the student has no say in any comparison.
    """

    def __init__(self, session: Session, target: str | int, name: str) -> None:
        self.__name__ = name
        self._session, self._target = session, target
        self._child = session.children

    def outcome(self, args: dict[str, Any]) -> Outcome:
        return self._session.check(self.__name__, args)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        arguments = plain.encode(plain.to_plain((args, kwargs)))
        if "{'opaque': " in repr(arguments):
            raise Unmarkable(
                f"The test {self._session.test} passes an answer something that is not "
                "plain data (numbers, text, arrays and containers of these)."
            )
        state = plain.encode(plain.to_plain(np.random.get_state()))  # The test may have seeded it.
        np.random.random()
        outcome = self._ask("apply", arguments=arguments, random_state=state)
        match outcome.value:
            case (result, (tuple(after), dict(named))) if outcome.changed:
                for ours, theirs in zip(args, after, strict=False):
                    _overwrite(ours, theirs)
                for name, ours in kwargs.items():
                    _overwrite(ours, named.get(name))
                return _received(self._session, result)
            case (result, _):
                return _received(self._session, result)
        return outcome.value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _received(self._session, self._ask("get", attribute=name).value)

    def __deepcopy__(self, memo: object) -> "Remote":
        return self

    def __repr__(self) -> str:
        return f"<{self.__name__}>"

    def _ask(self, method: str, **arguments: Any) -> Outcome:
        if isinstance(self._target, int) and not self._session.is_running(self._child):
            raise Unmarkable(f"The test {self._session.test} needs an object that a crash lost.")
        return _succeeded(self._session.ask(method, target=self._target, **arguments))


def fetch(session: Session, name: str) -> Any:
    """The student's value of `name`. Raises StudentError if there is none."""
    value = _received(session, _succeeded(session.ask("get", target=name, attribute="")).value)
    return Remote(session, name, name) if isinstance(value, Remote) else value


def _received(session: Session, reply: Any) -> Any:
    match reply:
        case (plain.Opaque(kind), int(number)):
            return Remote(session, number, kind)
        case (value, None):
            return value
    return reply


def _succeeded(outcome: Outcome) -> Outcome:
    """Return `outcome`, or raise its failure so that `except ValueError` and the like work."""
    failure = outcome.failure
    if failure is None:
        return outcome
    # A hang or crash is no Exception, so that a test which expects an error is not satisfied.
    family = () if failure.kind in (TIMEOUT, STOPPED) else (_exception_class(failure.kind),)
    plainly = {"__init__": BaseException.__init__, "__str__": BaseException.__str__}
    error = type("StudentError", (*family, StudentError), plainly | {"failure": failure})
    raise error(failure.message)


def _exception_class(kind: str) -> type[Exception]:
    name = "NotImplementedError" if kind == UNWRITTEN else kind
    known = (vars(np.linalg) | vars(errors) | vars(builtins)).get(name)
    if isinstance(known, type) and issubclass(known, Exception) and known is not ExceptionGroup:
        return known
    return Exception


def _overwrite(ours: Any, theirs: Any) -> None:
    """Do to an argument what the student's function did to its copy."""
    if isinstance(ours, np.ndarray) and isinstance(theirs, np.ndarray):
        ours[...] = theirs
    elif isinstance(ours, list) and isinstance(theirs, list):
        ours[:] = theirs
    elif isinstance(ours, dict | set) and type(theirs) is type(ours):
        ours.clear()
        ours.update(theirs)
