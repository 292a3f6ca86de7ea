"""Every page, and the routes that only pages use."""

from litestar import Router

from server.web.assets import read_asset, read_versioned_asset
from server.web.boards import read_board
from server.web.following import follow_feed
from server.web.ids import make_ids
from server.web.joining import foresee_token, make_join_link, read_join_address
from server.web.previews import about_match, about_player, about_tournament, read_preview_picture
from server.web.publishing import list_tournament_matches, preview_public_standings
from server.web.seats import read_seat
from server.web.shell import page
from server.web.verifying import audit_file, save_checker

WEB = Router(
    "/",
    route_handlers=[
        read_asset,
        read_versioned_asset,
        follow_feed,
        read_preview_picture,
        make_ids,
        make_join_link,
        read_join_address,
        foresee_token,
        read_seat,
        read_board,
        list_tournament_matches,
        preview_public_standings,
        audit_file,
        save_checker,
        page("/", "home"),
        page("/api", "api"),
        page("/disputes", "disputes"),
        page("/drafts/{draft_id:uuid}", "draft"),
        page("/matches/{match_id:uuid}", "viewer", about_match),
        page("/matches/{match_id:uuid}/cases/{seq:int}", "case"),
        page("/matches/{match_id:uuid}/embed", "embed", may_be_framed=True),
        page("/matches/{match_id:uuid}/referee", "referee"),
        page("/matches/{match_id:uuid}/play", "play"),
        page("/matches/{match_id:uuid}/rules", "rulebook"),
        page("/matches/{match_id:uuid}/scoreboard", "scoreboard", about_match),
        page("/matches/{match_id:uuid}/table", "table"),
        page("/matches/{match_id:uuid}/print", "print"),
        page("/organise", "organise"),
        page("/organise/matches/new", "new-match"),
        page("/organise/matches/{match_id:uuid}", "organise-match"),
        page("/organise/tournaments/new", "new-tournament"),
        page("/organise/tournaments/{tournament_id:uuid}", "organise-tournament"),
        page("/player", "player", about_player),
        page("/rules", "rulebook"),
        page("/tournaments", "tournaments"),
        page("/tournaments/{tournament_id:uuid}", "tournament", about_tournament),
        page("/tournaments/{tournament_id:uuid}/desk", "desk"),
        page("/tournaments/{tournament_id:uuid}/print", "tournament-print"),
        page("/tournaments/{tournament_id:uuid}/projector", "projector", about_tournament),
        page("/verify", "verify"),
    ],
)
