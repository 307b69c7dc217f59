"""Errors that a user can act on. Plain-Python code raises them too, so translation is left to the caller."""

from collections.abc import Callable


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue, as Django's function of this name does."""
    return message


def storable_text(text: str) -> str:
    """A name or a message from another system may hold bytes that are not text."""
    return text.encode(errors="replace").decode().replace("\0", "")


class InputError(Exception):
    """Input that cannot be used. The message names the cause and, where there is one, the remedy."""

    def __init__(self, message: str, **params: object) -> None:
        super().__init__(message)
        self.message = message
        self.params = params

    def __str__(self) -> str:
        return self.translated(str)

    def storable(self) -> tuple[str, dict[str, object]]:
        """The message and its parameters, as a database can keep them."""
        params = self.params.items()
        return self.message, {name: v if isinstance(v, int) else storable_text(str(v)) for name, v in params}

    def translated(self, gettext: Callable[[str], str]) -> str:
        return gettext(self.message) % self.params
