"""Routes the pages that belong to no model."""

from django.urls import URLPattern

from citations.admin.pages import route
from citations.permissions import READ
from halachot.admin.cases import page as cases
from halachot.admin.desk import routes as desk
from halachot.admin.drafts import basket
from halachot.admin.drafts.check import check
from halachot.admin.drafts.drafting import draft
from halachot.admin.search.exports import export_queue_view, export_search_view
from halachot.admin.search.page import search_view
from halachot.admin.statutes import pages as statutes


def urls() -> list[URLPattern]:
    return [
        route("search/", search_view, "search", READ),
        route("search/export/", export_search_view, "export_search", READ),
        route("export/", export_queue_view, "export_halachot", READ),
        route("drafts/", check, "check_draft", READ),
        route("drafts/grounded/", draft, "drafting", READ),
        route("drafts/basket/", basket.basket_view, "basket", READ),
        route("drafts/basket/change/", basket.change_view, "change_basket", READ, post=True),
        route("drafts/basket/download/", basket.download_view, "download_basket", READ),
        *cases.urls(),
        *statutes.urls(),
        *desk.urls(),
    ]
