"""A request, with what routes need from it: the services, the caller, their view and the body."""

from collections.abc import Callable
from functools import cache
from typing import Any, ParamSpec, TypeVar, overload

import msgspec
from litestar import Request
from litestar.datastructures import State
from litestar.exceptions import ClientException, InternalServerException
from msgspec.json import Decoder

from domain.text.narration import Language
from server.api.disconnection import unless_disconnected
from server.api.language import language_of
from server.api.patterns import in_words
from server.errors import Malformed, TooLarge, Unidentified
from server.matches.blank_names import refuse_blank_names
from server.matches.callers import Caller
from server.matches.rations import Ration
from server.matches.visibility import View
from server.services import Services

MOST_BODY_BYTES = 1024 * 1024

P = ParamSpec("P")
T = TypeVar("T")


class ApiRequest(Request[Caller, View, State]):
    """`caller` and `view` are there when the route's access rule has established them."""

    @property
    def services(self) -> Services:
        services: Services = self.app.state["services"]
        return services

    @property
    def caller(self) -> Caller:
        return self.user

    @property
    def view(self) -> View:
        return self.auth

    @property
    def ration(self) -> Ration:
        return self.services.rations.of(self.caller)

    async def rationed(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """For reading a match's history, which is held in this process. Hanging up gives up one's place."""
        return await unless_disconnected(self.receive, self.ration.ask(work, *args, **named))

    async def job(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """For work that a file or a set-up can make long. It stops if the caller hangs up."""
        running = self.services.jobs.run(self.caller, work, *args, **named)
        return await unless_disconnected(self.receive, running)

    @property
    def match_id(self) -> str:
        return str(self.path_params["match_id"])

    @property
    def language(self) -> Language:
        return language_of(self)

    @property
    def takes_gzip(self) -> bool:
        return "gzip" in self.headers.get("accept-encoding", "")

    @property
    def token(self) -> str | None:
        header = self.headers.get("authorization")
        if header is None:
            return None
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Unidentified("The Authorization header must be `Bearer` and a token.")
        return token.strip()

    async def look(self) -> None:
        """Establish `view`, of the match in the path."""
        self.scope["auth"] = await self.services.match_reader.view(self.match_id, self.caller)

    @overload
    async def parsed(self, shape: type[T]) -> T: ...
    @overload
    async def parsed(self, shape: object) -> Any: ...
    async def parsed(self, shape: object) -> Any:
        """The JSON body, all of which is new."""
        body = await self.decoded(shape)
        refuse_blank_names(body)
        return body

    async def decoded(self, shape: object) -> Any:
        """The JSON body, which may repeat what is stored. Litestar's own parsing would take "3" for 3."""
        return from_json(await self.bounded_body(), shape, "The body")

    async def bounded_body(self, *, once: bool = False) -> bytes:
        """Read a large one only `once`: Litestar's copy lasts until the next full garbage collection."""
        try:
            return b"".join([chunk async for chunk in self.stream()]) if once else await self.body()
        except ClientException as error:
            if error.status_code != TooLarge.status:
                raise
            limit = self.route_handler.resolve_request_max_body_size()
            raise TooLarge(f"The body may be at most {limit} bytes.") from None
        except InternalServerException:
            raise Malformed("The connection closed before the whole body had come.") from None


def from_json(content: bytes | str, shape: object, called: str) -> Any:
    try:
        return _decoder(shape).decode(content)
    except msgspec.ValidationError as error:
        raise Malformed(in_words(str(error))[:500]) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(f"{called} must be JSON, in UTF-8: {error}") from None
    except RecursionError:
        raise Malformed(f"{called} is nested too deeply.") from None


@cache
def _decoder(shape: object) -> Decoder[Any]:
    return Decoder(shape)
