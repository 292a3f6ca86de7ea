"""Units' portraits. The record says nothing of them, so that setting one never moves a match on."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from msgspec import Struct

from domain.model.setup.units import Player, Profile
from domain.model.vocabulary import Name, Side
from server.errors import Conflict, Forbidden, NotFound, Phrase
from server.files.pictures import digest_of, encode_portrait
from server.matches.drafts import Draft
from server.matches.pictures import Pictures, portraits_shown, units_of
from server.matches.rations import Ration
from server.matches.visibility import Role, View
from server.store import pictures, portraits
from server.store.database import Database
from server.store.portraits import ALWAYS, Portrait


class Figure(Struct, frozen=True):
    """A unit that can be given a portrait. One that has been withdrawn has no `name`."""

    id: str
    name: Name | None
    side: Side


@dataclass(frozen=True)
class Album:
    """The portraits of a match or a draft, as one caller sees them. They may change their `own` units'."""

    id: str
    units: Collection[str]
    own: Mapping[str, Figure]
    view: View | None = None

    @classmethod
    def of_match(cls, view: View) -> "Album":
        game = view.match().game
        figures = {unit: Figure(unit, None, side) for side, units in game.numbers.items() for unit in units}
        figures |= {unit.id: Figure(unit.id, unit.profile.name, unit.side) for unit in game.units.values()}
        if view.role is Role.PLAYER and view.member:
            player = game.players[view.member]
            figures = {
                u.id: figures[u.id] for u in game.units.values() if _commands(player, u.player, u.side)
            }
        return cls(view.id, units_of(view.match()), {} if view.role is Role.SPECTATOR else figures, view)

    @classmethod
    def of_draft(cls, draft: Draft) -> "Album":
        """A player sees nothing of a draft but their own units."""
        if draft.row.started:
            raise Conflict(Phrase("draft_started"))
        sides, player = {each.id: each.side for each in draft.setup.players}, draft.player

        def is_own(unit: Profile) -> bool:
            return unit.player in sides and (not player or _commands(player, unit.player, sides[unit.player]))

        own = {u.id: Figure(u.id, u.name, sides[u.player]) for u in draft.setup.units if is_own(u)}
        return cls(draft.row.id, own.keys(), own)

    @property
    def now(self) -> str:
        """A draft's portraits come with the set-up, which spectators see at once."""
        return self.view.time.at if self.view else ALWAYS

    def shown(self, stored: Iterable[Portrait]) -> dict[str, str]:
        if self.view:
            return portraits_shown(self.view, stored)
        return {each.unit: each.digest for each in stored if each.unit in self.units}

    def require_own(self, unit: str) -> None:
        if unit not in self.units:
            raise NotFound(Phrase("portrait_no_unit"))
        if unit not in self.own:
            raise Forbidden(Phrase("portrait_not_yours"))
        if self.view and self.view.origin:
            raise Conflict(Phrase("match_not_adopted"))


def _commands(player: Player, owner: str, side: Side) -> bool:
    return player.id == owner or (player.commands_side and player.side is side)


@dataclass(frozen=True)
class Portraits:
    db: Database
    pictures: Pictures

    async def shown(self, album: Album) -> dict[str, str]:
        """Each unit's hash."""
        return album.shown(await portraits.of_match(self.db, album.id))

    async def set(self, album: Album, unit: str, upload: bytes, ration: Ration) -> str:
        """Returns its hash. The unit's last portrait is deleted."""
        album.require_own(unit)
        content = await self.pictures.encoded(encode_portrait, upload, ration)
        portrait = Portrait(unit, digest_of(content), album.now)
        async with self.db.transaction() as transaction:
            await portraits.keep(transaction, album.id, portrait, content)
            if await pictures.is_removed(transaction, album.id, portrait.digest):
                raise Conflict(Phrase("picture_removed"))
        return portrait.digest

    async def take_away(self, album: Album, unit: str) -> None:
        """The copies that it has in other rounds of a tournament go too."""
        album.require_own(unit)
        match_ids = {album.id}
        if album.view and (digest := (await self.shown(album)).get(unit)):
            sharing = await portraits.sharing(self.db, album.view.tournament_id, digest)
            match_ids |= {match_id for match_id, other in sharing if other == unit}
        async with self.db.transaction() as transaction:
            for match_id in sorted(match_ids):
                await portraits.take_away(transaction, match_id, unit, album.now)
