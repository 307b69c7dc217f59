"""What a page tells typed.js, which keeps her unsent text in the browser's tab and never on the server."""

from base64 import b64encode
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def context_for(request: HttpRequest) -> dict[str, Any]:
    """The key stays the same from one log-in to the next, so that her text outlives an expired session."""
    user = request.user
    if not user.is_authenticated:
        return {}
    secret = salted_hmac(__name__, f"{user.pk} {user.password}", algorithm="sha256").digest()

    def was_refused() -> bool:
        return any(message.level >= messages.ERROR for message in messages.get_messages(request))

    return {"owner": user.pk, "secret": b64encode(secret).decode(), "was_refused": was_refused}
