"""A page may load only our own files, so markup that slipped into one could run nothing and send nothing away."""

from django.http import HttpRequest, HttpResponse

from legalreview.language import View

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)  # A view may have set a stricter one.
        return response

    return middleware
