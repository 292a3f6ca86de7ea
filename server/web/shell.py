"""A page is the one shell around a folder of `static/pages/`.

Anybody may have it, as it holds no data but what its link is to show.
"""

from collections.abc import Awaitable, Callable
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
    "connect-src 'self'; base-uri 'none'; form-action 'self'"
)
SAFETY_HEADERS = {
    "Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def shell(name: str, about: str | None = None) -> bytes:
    """`about` is the HTML of its title, and of any tags that describe it."""
    static = f"/assets/{static_version()}"
    return _SHELL.substitute(name=name, static=static, about=about or "<title>Flattop</title>").encode()


def page(
    path: str,
    name: str,
    about: Callable[[ApiRequest], Awaitable[str | None]] | None = None,
    *,
    may_be_framed: bool = False,
) -> HTTPRouteHandler:
    plain = shell(name)
    headers = SAFETY_HEADERS | ({"Content-Security-Policy": _POLICY} if may_be_framed else {})

    @get(path, opt=contract(Access.PUBLIC))
    async def show_page(request: ApiRequest) -> Response[bytes]:
        html = shell(name, await about(request)) if about else plain
        return unless_unchanged(request, html, MediaType.HTML, headers)

    return show_page
