"""Set-ups that the organiser keeps by name, to start later matches and tournaments from."""

from dataclasses import dataclass
from typing import Final
from uuid import UUID, uuid5

import msgspec
from msgspec import Raw, Struct

from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import Label, Written
from server.errors import Conflict, NotFound, Phrase
from server.files.entrants import same_name
from server.store import saved_setups
from server.store.database import Database

_NAMES: Final = UUID("5b0e6d0c-3f51-4c0b-9a57-7d1f2c8e4a96")


class SetupToSave(Written, frozen=True):
    name: Label
    """What the list of saved set-ups calls it."""
    setup: SetupSheet
    """It may have faults, as a draft may."""
    replace: bool = False
    """Whether it may take the place of a different set-up with that name."""


class SetupName(Struct, frozen=True):
    id: str
    name: str


class SavedSetup(SetupName, frozen=True):
    setup: SetupSheet


class AsSent(Struct, frozen=True):
    """A set-up with only the keys that its author gave, as a form needs it back."""

    setup: Raw


@dataclass(frozen=True)
class SavedSetups:
    """A match copies what it starts from, so no later save or deletion reaches it."""

    db: Database

    async def names(self) -> list[SetupName]:
        found = (SetupName(*row) for row in await saved_setups.names(self.db))
        return sorted(found, key=lambda saved: same_name(saved.name))

    async def read(self, setup_id: UUID) -> Raw:
        """A `SavedSetup`."""
        found = await saved_setups.find(self.db, str(setup_id))
        if found is None:
            raise NotFound(Phrase("no_saved_setup"))
        name, sheet = found
        return Raw(msgspec.json.encode({"id": setup_id, "name": name, "setup": Raw(sheet)}))

    async def save(self, wanted: SetupToSave, sent: AsSent) -> SetupName:
        """Sending the same again changes nothing, so it needs no idempotency key."""
        saved = SetupName(str(uuid5(_NAMES, same_name(wanted.name))), wanted.name.strip())
        sheet = msgspec.json.format(bytes(sent.setup), indent=-1)
        if not await saved_setups.keep(self.db, saved.id, saved.name, sheet, replacing=wanted.replace):
            raise Conflict(Phrase("setup_name_taken", name=saved.name))
        return saved

    async def delete(self, setup_id: UUID) -> None:
        await saved_setups.delete(self.db, str(setup_id))
