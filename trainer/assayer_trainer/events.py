from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Emit = Callable[[Json], None]


class InputError(Exception):
    """Unusable input. The message names the place and the cause, and is all that a user sees."""


def first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
