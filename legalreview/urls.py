from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView
from django.views.i18n import set_language

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("language/", set_language, name="set_language"),
    path("admin/", admin.site.urls),
]

handler400 = "legalreview.error_pages.bad_request"
handler403 = "legalreview.error_pages.forbidden"
handler404 = "legalreview.error_pages.not_found"
handler500 = "legalreview.error_pages.server_error"
