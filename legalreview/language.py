"""Hebrew unless the user has switched. Many browsers in Israel ask for English, whoever sits at them."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def ignore_browser_language(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.META.pop("HTTP_ACCEPT_LANGUAGE", None)
        return get_response(request)

    return middleware
