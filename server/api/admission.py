"""Enforces each route's access rule."""

from typing import Any

from litestar import Request

from server.api.contract import Access, contract_of
from server.api.request import ApiRequest
from server.errors import Forbidden, Phrase, Unidentified
from server.matches.visibility import Role

_OFFICIALS = (Role.REFEREE, Role.ORGANISER)


async def admit(call: Request[Any, Any, Any]) -> None:
    stated = contract_of(call.route_handler)
    # Only Litestar's own answers to OPTIONS have no contract.
    if stated is None or stated.access is Access.PUBLIC:
        return
    assert isinstance(call, ApiRequest)
    access, token, services = stated.access, call.token, call.services
    if token is None and access.needs_token:
        raise Unidentified("This needs a token: send `Authorization: Bearer TOKEN`.")
    if token is not None and access is Access.VENUE:
        call.scope["user"] = await services.callers.identify_venue(token)
        return
    if token is not None and access is Access.MEMBER and "match_id" in call.path_params:
        call.scope["user"] = await services.callers.recall(token)
        return
    caller = call.scope["user"] = await services.callers.identify(token)
    if access is Access.ORGANISER and not caller.organiser:
        raise Forbidden("Only the organiser can do that.")
    if "match_id" in call.path_params:
        await call.look()
        if access is Access.INSIDER and call.view.role is Role.SPECTATOR:
            raise Forbidden("Only this match's players and referees, and the organiser, can do that.")
        if access is Access.OFFICIAL and call.view.role not in _OFFICIALS:
            raise Forbidden("Only this match's referees and the organiser can do that.")
    elif access in (Access.MEMBER, Access.OFFICIAL):
        await _admit_to_tournament(call, access)


async def _admit_to_tournament(call: ApiRequest, access: Access) -> None:
    role, member = await call.services.tournaments.standing(
        str(call.path_params["tournament_id"]), call.caller
    )
    if access is Access.MEMBER and member is None:
        raise Forbidden(Phrase("tournament_members_only"))
    if access is Access.OFFICIAL and role not in _OFFICIALS:
        raise Forbidden(Phrase("tournament_officials_only"))
