"""An admin whose records each have a page of their own, in place of the stock form."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from citations.admin.pages import page
from citations.admin.search import DocketSearchAdmin


class RecordAdmin(DocketSearchAdmin):
    template: str

    def page_context(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        """With the page's `title`."""
        raise NotImplementedError

    def change_view(self, request: Any, object_id: str, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        record = self.record_or_404(request, object_id)
        context = self.page_context(request, record)
        return page(request, self.template, context.pop("title"), opts=self.opts, **context)
