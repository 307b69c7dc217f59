"""What every list in the admin shares: anyone with a role may read it, and nothing is edited but through a service."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import F
from django.http import Http404, HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from citations.admin.paging import PER_PAGE
from citations.permissions import READ, require

# For paging the ids of long rows. Ordered by the plain id, SQLite reads every row and not the filters' index.
LATEST_FIRST = (F("pk") + 0).desc()


class RecordList(ChangeList):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = str(capfirst(self.opts.verbose_name_plural))

    def get_results(self, request: HttpRequest) -> None:
        """Finds the page's ids first, which an index can do without reading a row."""
        super().get_results(request)
        ids = list(self.result_list.values_list("pk", flat=True))
        rows = self.root_queryset.filter(pk__in=ids).order_by(*self.queryset.query.order_by)
        self.result_list = rows if rows.query.select_related else self.apply_select_related(rows)


class ReadOnlyAdmin(admin.ModelAdmin):
    change_form_template = "citations/record.html"
    list_per_page = PER_PAGE
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return RecordList

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """PostgreSQL cannot compare a text that holds NUL."""
        return "\0" not in value and super().lookup_allowed(lookup, value, request)

    def record_or_404(self, request: Any, object_id: str) -> Any:
        """For a page that replaces the stock form, and so its check of the permission."""
        require(request.user, READ)
        record = self.get_object(request, object_id)
        if record is None:
            raise Http404
        return record

    @admin.display(description=_("No."), ordering="pk")
    def record_number(self, record: Any) -> int:
        return int(record.pk)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(READ)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(READ)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
