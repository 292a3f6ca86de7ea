"""A page is the one shell around a folder of `static/pages/`. It holds no data, so anybody may have it."""

from pathlib import Path
from string import Template

from litestar import MediaType, Response, get
from litestar.handlers import HTTPRouteHandler

from server.api.contract import Access, contract
from server.api.etags import unless_unchanged
from server.api.request import ApiRequest
from server.replay.assets import static_version

_SHELL = Template((Path(__file__).parent / "templates/page.html").read_text(encoding="utf-8"))
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
SAFETY_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def shell(name: str) -> bytes:
    return _SHELL.substitute(name=name, static=f"/assets/{static_version()}").encode()


def page(path: str, name: str) -> HTTPRouteHandler:
    html = shell(name)

    @get(path, opt=contract(Access.PUBLIC))
    async def show_page(request: ApiRequest) -> Response[bytes]:
        return unless_unchanged(request, html, MediaType.HTML, SAFETY_HEADERS)

    return show_page
