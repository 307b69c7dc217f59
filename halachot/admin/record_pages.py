"""An admin whose records each have a page of their own, in place of the stock form."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from citations.admin.search import DocketSearchAdmin
from citations.permissions import READ, require


class RecordAdmin(DocketSearchAdmin):
    template: str

    def page_context(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        raise NotImplementedError

    def change_view(self, request: Any, object_id: str, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        require(request.user, READ)
        record = self.get_object(request, object_id)
        if record is None:
            raise Http404
        return self.render(request, self.template, self.page_context(request, record))

    def render(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        return TemplateResponse(request, template, self.admin_site.each_context(request) | {"opts": self.opts} | context)
