"""The stock pages of users and groups, for superusers alone: whoever may edit a user may make herself chair."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group, User
from django.http import HttpRequest


class ForSuperusers(admin.ModelAdmin):
    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return getattr(request.user, "is_superuser", False)

    has_view_permission = has_add_permission = has_change_permission = has_delete_permission = has_module_permission


admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(ForSuperusers, stock.UserAdmin):
    pass


@admin.register(Group)
class GroupAdmin(ForSuperusers, stock.GroupAdmin):
    pass
