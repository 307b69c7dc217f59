"""An admin whose records each have a page of their own, in place of the stock form."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from citations.admin.pages import page
from citations.admin.search import DocketSearchAdmin
from citations.permissions import READ, require


class RecordAdmin(DocketSearchAdmin):
    template: str

    def page_context(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        """With the page's `title`."""
        raise NotImplementedError

    def change_view(self, request: Any, object_id: str, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        require(request.user, READ)
        record = self.get_object(request, object_id)
        if record is None:
            raise Http404
        return page(request, self.template, opts=self.opts, **self.page_context(request, record))
