"""A match on joint dice with no server, in which everybody signs and the captains answer on request."""

from random import Random

from domain.audit.verify import verify
from domain.model.dice import SealedDice
from domain.model.vocabulary import SYSTEM, Side
from domain.record.chain import timestamp
from domain.rules.decide import UNSIGNED, create_match, decide
from domain.rules.play import Provenance
from server.bots.device import Device
from tests.support.table import START, Table


class JointTable(Table):
    """`devices` are by author. `seed` is what the server holds."""

    def __init__(self, setup, random=None):
        self.record, self.now, self.random, self.devices = [], START, random or Random(0), {}
        self.seed = self._spare = self.random.randbytes(32)
        match_id = "00000000-0000-4000-8000-000000000000"
        self._keep(create_match(match_id, setup, timestamp(START), SealedDice(None, self.seed)))

    def device(self, author):
        return self.devices.setdefault(author, Device(self.random.randbytes(32)))

    def decide(self, command, by):
        self._spare = self.random.randbytes(32)
        provenance = UNSIGNED if by == SYSTEM else Provenance(self.device(by).sign(self.match, by, command))
        return decide(
            self.match, command, by, timestamp(self.now), SealedDice(self.seed, self._spare), provenance
        )

    def _keep(self, commit):
        if commit.renews_dice:
            self.seed = self._spare
        return super()._keep(commit)

    def enter(self, command, by):
        return self._keep(self.decide(command, by))

    def due_from(self, side):
        return self.device(self.game.captain(Side(side))).answer(self.match, self.record, Side(side))

    def answer(self, *sides):
        """Each captain declares `ready` or gives their share, if either is due."""
        for side in sides or Side:
            if declaration := self.due_from(side):
                self.enter(declaration, self.game.captain(Side(side)))
        return self

    @property
    def types(self):
        """Those of the last commit, but for who made it."""
        last = self.record[-len(self.events) :]
        return [recorded.type for recorded in last if recorded.type not in ("signed", "key_claimed")]

    def verified(self):
        report = verify([recorded.line for recorded in self.record])
        assert report.failures == []
        return report
