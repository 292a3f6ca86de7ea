"""A page is the one shell around a folder of `static/pages/`. It holds no data, so anybody may have it."""

from pathlib import Path
from string import Template

from litestar import MediaType, Response, get
from litestar.handlers import HTTPRouteHandler

from server.api.contract import Access, contract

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


def shell(name: str, status: int = 200) -> Response[str]:
    html = _SHELL.substitute(name=name)
    return Response(html, status_code=status, media_type=MediaType.HTML, headers=SAFETY_HEADERS)


def page(path: str, name: str) -> HTTPRouteHandler:
    @get(path, opt=contract(Access.PUBLIC))
    async def show_page() -> Response[str]:
        return shell(name)

    return show_page
