"""Routes the desk's pages."""

from django.urls import URLPattern

from citations.admin.pages import route
from citations.permissions import DECIDE, MAINTAIN, READ
from halachot.admin.desk import labels, notes
from halachot.admin.desk.recommending import recommend_view
from halachot.admin.desk.scope import scope_view
from halachot.admin.desk.sifting import sift_view


def urls() -> list[URLPattern]:
    halacha = "desk/halacha/<int:halacha_id>"
    return [
        route("scope/", scope_view, "scope", READ),
        route("desk/ruling/<int:ruling_id>/", sift_view, "sift_ruling", DECIDE),
        route(f"{halacha}/subject/", labels.subject_view, "set_subject", DECIDE, post=True),
        route(f"{halacha}/recommend/", recommend_view, "recommend", MAINTAIN, post=True),
        route("desk/tag/", labels.tag_view, "set_tag", DECIDE, post=True),
        route("desk/note/", notes.note_view, "note", MAINTAIN, post=True),
        route("desk/follow/", notes.follow_view, "follow", READ, post=True),
        route("desk/following/", notes.following_view, "following", READ),
        route("desk/read/", notes.mark_read_view, "mark_news_read", READ, post=True),
    ]
