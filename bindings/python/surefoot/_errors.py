"""What the package raises and warns with, besides Python's own exceptions."""


class Error(Exception):
    """The base of this package's exceptions."""


class InvalidValueError(Error, ValueError):
    """A value or a file was refused.

    `field` names the argument, the setting or the path in a document. It and `file` may be
    empty. `line` and `column` count from 1, and are 0 if unknown.
    """

    def __init__(
        self, message: str, field: str = "", file: str = "", line: int = 0, column: int = 0
    ) -> None:
        super().__init__(message)
        self.field, self.file, self.line, self.column = field, file, line, column


class StateError(Error, RuntimeError):
    """The call is not possible now, as when a mode changes the world that it is stepping in."""


class SceneWarning(UserWarning):
    """A level, a document or a simulation holds something that is probably not meant."""


def refusal(field: str, message: str) -> InvalidValueError:
    return InvalidValueError(f"{field}: {message}", field)
