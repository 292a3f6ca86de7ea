"""The one place where the server's parts are wired together."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from server.exports.selecting import Selector
from server.imports.importer import Importer
from server.jobs.turns import Jobs
from server.matches.admin import MatchAdmin
from server.matches.cache import MatchCache
from server.matches.callers import Callers
from server.matches.clock import WatchedClock, uptime
from server.matches.drafts import Drafts
from server.matches.minting import Mint
from server.matches.pictures import Pictures
from server.matches.play import LivePlay
from server.matches.portraits import Portraits
from server.matches.provenance import Links
from server.matches.rations import Rations
from server.matches.reading import MatchReader
from server.matches.saved_setups import SavedSetups
from server.matches.signer import ReceiptSigner
from server.matches.streams import Streams
from server.matches.summaries import Summaries
from server.previews.cache import PreviewPictures
from server.publishing.receiving import Receiver
from server.publishing.tokens import VenueTokens
from server.settings import Settings, Site
from server.store.appends import GroupCommit
from server.store.database import Database, open_database
from server.store.notices import Notices
from server.tournaments.bulletins import Bulletins
from server.tournaments.cache import TournamentCache
from server.tournaments.players import Players
from server.tournaments.reading import Tournaments
from server.tournaments.writing import TournamentWriter

# The rest of the pool is out of every reader's reach, and so is always there for writes.
READING_CONNECTIONS = 4
LOOKUP_CONNECTIONS = 2
PAPERWORK_CONNECTIONS = 2


@dataclass(frozen=True)
class Sources:
    """Time and chance. Tests and benchmarks bring their own; no route or setting can."""

    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    uptime: Callable[[], float] | None = uptime
    new_seed: Callable[[], bytes] = lambda: secrets.token_bytes(32)


@dataclass(frozen=True)
class Services:
    """`db` is the readers' share of the pool.

    `lookups` is another, for statements that take no time, so that a flood of searches stops nobody watching.
    """

    db: Database
    lookups: Database
    callers: Callers
    signer: ReceiptSigner
    match_reader: MatchReader
    play: LivePlay
    pictures: Pictures
    portraits: Portraits
    preview_pictures: PreviewPictures
    admin: MatchAdmin
    drafts: Drafts
    saved_setups: SavedSetups
    demo_mint: Mint
    site: Site
    streams: Streams
    summaries: Summaries
    rations: Rations
    jobs: Jobs
    tournaments: Tournaments
    players: Players
    bulletins: Bulletins
    tournament_writer: TournamentWriter
    selector: Selector
    importer: Importer
    receiver: Receiver
    venue_tokens: VenueTokens

    async def update_lists(self) -> None:
        """Rebuild only what the read models lack, or what an older Flattop wrote."""
        await self.players.note_teams()
        await self.match_reader.update_list()

    async def rebuild_lists(self) -> int:
        """Returns how many matches were listed."""
        await self.players.note_teams(again=True)
        return await self.match_reader.rebuild_list()


@asynccontextmanager
async def open_services(
    settings: Settings, sources: Sources | None = None, *, serving: bool = False
) -> AsyncIterator[Services]:
    """The database must already be migrated."""
    sources = sources or Sources()
    async with open_database(settings.database_url, settings.database_folder) as db:
        reading, lookups = db.share(READING_CONNECTIONS), db.share(LOOKUP_CONNECTIONS)
        # Drafts, set-ups and venues are read as well as written, and no search should hold them up.
        paperwork = db.share(PAPERWORK_CONNECTIONS)
        clock = WatchedClock(paperwork, sources.clock, sources.uptime)
        await clock.catch_up()
        cache = MatchCache(db, lookups)
        signer = ReceiptSigner(settings.signing_key)
        streams = Streams(lookups, cache, clock)
        notices = Notices(settings.database_url, on_change=streams.changed)
        play = LivePlay(
            db, GroupCommit(db), cache, Links(db), signer, clock, sources.new_seed, notices.changed
        )
        tournament_cache = TournamentCache(lookups, cache)
        match_reader = MatchReader(reading, cache, clock)
        tournaments = Tournaments(reading, tournament_cache, clock)
        pictures = Pictures(reading)
        jobs = Jobs()
        exchange = asyncio.create_task(notices.run())
        watching = asyncio.create_task(clock.watch(serving=serving))
        try:
            yield Services(
                db=reading,
                lookups=lookups,
                callers=Callers(db, lookups, settings.organiser_token),
                signer=signer,
                match_reader=match_reader,
                play=play,
                pictures=pictures,
                portraits=Portraits(reading, pictures),
                preview_pictures=PreviewPictures(jobs),
                admin=MatchAdmin(db, play, Mint("match", settings.signing_key), notices.changed),
                drafts=Drafts(paperwork, play, Mint("draft", settings.signing_key)),
                saved_setups=SavedSetups(paperwork),
                demo_mint=Mint("demo", settings.signing_key),
                site=settings.site,
                streams=streams,
                summaries=Summaries(),
                rations=Rations(),
                jobs=jobs,
                tournaments=tournaments,
                players=Players(reading, match_reader, tournament_cache),
                bulletins=Bulletins(lookups, tournaments),
                tournament_writer=TournamentWriter(
                    db,
                    tournament_cache,
                    play,
                    signer,
                    clock,
                    Mint("tournament", settings.signing_key),
                ),
                selector=Selector(reading, match_reader, tournaments, signer, clock),
                importer=Importer(db, notices.changed),
                receiver=Receiver(paperwork, cache, tournament_cache, notices.changed),
                venue_tokens=VenueTokens(paperwork, Mint("venue", settings.signing_key)),
            )
        finally:
            streams.close()
            exchange.cancel()
            watching.cancel()
            await asyncio.wait([exchange, watching])
