"""The three things that a user may be allowed to do. The roles are groups that hold them."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied

READ = "citations.read_library"
MAINTAIN = "citations.maintain_library"
DECIDE = "halachot.decide_halacha"


def require(user: User, permission: str) -> None:
    if not user.has_perm(permission):
        raise PermissionDenied
