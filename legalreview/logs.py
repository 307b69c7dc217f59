"""What may go into the log: no secret, and no text that a user sent."""

import logging
import traceback
from types import TracebackType

from django.conf import settings
from django.db import InterfaceError, OperationalError, ProgrammingError

from citations.faults import chain_of

# The first line of these describes the machine. Any other exception may quote a draft in its message.
QUOTABLE = (OSError, OperationalError, InterfaceError, ProgrammingError, ImportError)
SHORTEST_SECRET = 6  # Masking a shorter one would garble ordinary words, and so give it away.

ExceptionInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler's rendering
        line = super().format(record)
        for secret in settings.SECRET_KEY, settings.LLM_API_KEY, settings.DATABASES["default"].get("PASSWORD"):
            if len(str(secret or "")) >= SHORTEST_SECRET:
                line = line.replace(str(secret), "***")
        return line

    def formatException(self, exception: ExceptionInfo) -> str:
        return "\n\nwhich led to:\n\n".join(map(_described, chain_of(exception[1])))


def _described(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    message = str(error).partition("\n")[0] if isinstance(error, QUOTABLE) else "(message withheld)"
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {message}"
