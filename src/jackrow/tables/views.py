"""Builds the parts of what a reader may see of a table. They are split by how often they change."""

from functools import cache

from jackrow.rules.cards import Card
from jackrow.rules.game import Game, View
from jackrow.rules.seating import HAND_SIZES
from jackrow.rules.shuffle import seed_hash
from jackrow.rules.spaces import CORNERS, FIVES_IN_LINE, spaces_in
from jackrow.rules.threats import count_outs, fours
from jackrow.tables import clock, dealing, hosting, play, seats, view_types, waiting
from jackrow.tables.names import distinct_names
from jackrow.tables.state import Notice
from jackrow.tables.table import Table
from jackrow.tables.table_game import TableGame

_HISTORY = 12


def standing_view(table: Table) -> view_types.StandingView:
    state, current = table.state, table.current
    rules = current.game.rules if current else state.rules.house_rules()
    seed = current.header.seed if current and not current.header.opening else None
    wins, draws = table.score
    names, queued = seat_names(table), distinct_names(table.person(each.player) for each in state.waiting)
    return {
        "code": table.code,
        "phase": table.phase,
        "game": state.game_number,
        "sides": state.sides,
        "seats": [_seat_view(table, number, name) for number, name in enumerate(names)],
        "waiting": [
            {
                "id": each.number,
                "name": queued[each.player],
                "seat": waiting.seat_asked_for(table, each),
                "away": table.is_away(each.player),
            }
            for each in state.waiting
        ],
        "host_away": hosting.host_is_away(table),
        "settings": {
            "sequences_to_win": rules.sequences_to_win,
            "nine_is_two": rules.nine_is_two,
            "breakable": rules.breakable,
            "play_on": rules.play_on,
            "board": state.rules.board_kind,
            "pace": state.clock.pace,
            "turn_seconds": state.clock.turn_seconds,
            "hints": state.hints,
        },
        "proposal": _proposal(table),
        "wins": wins,
        "draws": draws,
        "last_game": _last_game(table),
        "notices": [_notice(table, each, names) for each in state.notices],
        "board": list(rules.board.cards),
        "sequences_to_win": rules.needed(state.sides),
        "is_over": table.phase == "over",
        "winner": current.winner if current else None,
        "ending": current.ending if current else None,
        "seed_hash": seed_hash(int(seed, 16)) if seed else None,
        "seed": seed if table.phase == "over" else None,
        "hints_allowed": table.hints_allowed,
        "undo_allowed": table.is_solo,
        "on_hold": table.is_on_hold,
        "from_record": bool(current.header.opening if current else state.opening),
    }


def play_view(table: Table) -> view_types.PlayView:
    current = table.current
    game = current.game if current else _empty_game(len(table.state.seats), table.state.sides)
    discards, sequences = game.discards, game.sequences
    return {
        "version": table.version,
        "ply": game.ply,
        "turn": game.turn if current else None,
        "chips": dict(game.chips.items()),
        "sequences": [{"side": made.side, "spaces": list(made.spaces)} for made in sequences],
        "uncounted_nines": _uncounted_nines(game) if sequences else [],
        "discard": discards[-1] if discards else None,
        "pile_size": len(game.draw_pile) if current else 0,
        "can_call_off": dealing.can_call_off(table),
        "turn_began": clock.turn_began(table),
    }


def clock_view(table: Table, now: float) -> view_types.ClockView | None:
    left = clock.seconds_left(table, now)
    if left is None:
        return None
    return {"seconds_left": round(max(left, 0), 2), "paused": table.state.clock.paused_at is not None}


def moves_view(table: Table, view: View) -> view_types.MovesView:
    if not _may_play(table, view.seat):
        return {"legal_moves": [], "choices": {}, "open_fours": []}
    legal, in_long_rows = view.legal_moves(), _would_make_six(view.masks[view.side] | CORNERS)
    return {
        "legal_moves": list(legal),
        "choices": {
            move: [{"move": way, "fives": [list(five.spaces) for five in way.fives]} for way in ways]
            for move in legal
            if in_long_rows
            and move.space
            and move.space.bit & in_long_rows
            and len(ways := view.choices(move)) > 1
        },
        "open_fours": _open_fours(view) if _is_against_easy(table, view.side) else [],
    }


def _is_against_easy(table: Table, side: int) -> bool:
    others = (seat for number, seat in enumerate(table.state.seats) if number % table.state.sides != side)
    return all(seat.bot == "easy" for seat in others) and table.is_solo


def _open_fours(view: View) -> list[view_types.OpenFour]:
    return [
        {"side": side, "space": space, "fives": [list(five.spaces) for five in fives]}
        for side in range(view.sides)
        if side != view.side
        for space, fives in fours(view, side).items()
        if count_outs(view, [space])
    ]


def _would_make_six(own: int) -> int:
    """The set of spaces where a chip would make six in a row: only there can it score in several ways.

    Rows wrap round the edge here, so it finds a few more.
    """
    found = 0
    for step in (1, 9, 10, 11):
        pairs = own & own >> step
        if threes := pairs & own >> 2 * step:
            fours, fives = threes & threes >> step, threes & threes >> 2 * step
            found |= fives >> step | fours >> step & own << step | threes >> step & pairs << 2 * step
            found |= fives << 5 * step | own >> step & fours << 4 * step | pairs >> step & threes << 3 * step
    return found


def exits_view(table: Table, seat: int) -> view_types.ExitsView:
    return {
        "can_undo": play.can_undo(table, seat),
        "resigning": play.effect_of_resigning(table, seat) if _may_play(table, seat) else None,
    }


def _may_play(table: Table, seat: int) -> bool:
    return table.phase == "playing" and seat not in table.started().header.resigned_seats


def card_view(card: Card, targets: int) -> view_types.CardView:
    """Describes a card in a hand. `targets` is the set of spaces where it could play."""
    spaces: list[str] = list(spaces_in(targets))
    if card.rank == "J":
        return {"card": card, "kind": "wild" if card.is_wild else "remove", "targets": spaces, "dead": False}
    return {"card": card, "kind": "plain", "targets": spaces, "dead": not spaces}


@cache
def _empty_game(players: int, sides: int) -> Game:
    """Stands in for the game in the lobby, where only its bare board is shown."""
    return Game(players, sides, seed=0)


def seat_names(table: Table) -> list[str]:
    people = [table.person(seats.own_player(table, seat)) for seat in table.state.seats]
    names = distinct_names(people)
    return [names[each.id] for each in people]


def _seat_view(table: Table, number: int, name: str) -> view_types.SeatView:
    state, current = table.state, table.current
    seat = state.seats[number]
    is_deputy, holder = seat.holder in state.deputies, table.person(seat.holder)
    resigned = current is not None and number in current.header.resigned_seats
    return {
        "kind": "bot" if seat.bot else "open" if seat.is_open else "human",
        "name": name,
        "bot": seat.bot,
        "side": number % state.sides,
        "is_host": is_deputy or holder.id == state.host,
        "away": table.is_away(holder.id),
        "stand_in": "left" if seat.gone else seat.stand_in,
        "resigned": resigned,
        "cards": HAND_SIZES[len(state.seats)] if current else 0,
        "occupant": seats.occupant_of(seat),
        "is_deputy": is_deputy,
        "is_free": table.can_be_taken(number),
        "lent_to": holder.name if seat.former and seats.is_lent(table, seat) else None,
        "ready": seat.ready,
        "invited": table.person(seat.invited).name if seat.invited else None,
        "is_guest": holder.is_guest,
        "swap_to": table.seat_of(seat.swap_with),
        "missed_turns": seat.missed_turns,
    }


def _notice(table: Table, notice: Notice, names: list[str]) -> view_types.NoticeView:
    def name_of(player: str | None) -> str:
        named = (
            name
            for seat, name in zip(table.state.seats, names, strict=True)
            if seats.own_player(table, seat) == player
        )
        return next(named, table.person(player).name) if player else ""

    return {
        "id": notice.id,
        "kind": notice.kind,
        "seat": notice.seat,
        "name": name_of(notice.player),
        "reaction": notice.reaction,
        "by": name_of(notice.by) if notice.by else notice.bot,
    }


def _last_game(table: Table) -> view_types.LastGameView | None:
    if (last := table.state.last_game) is None:
        return None
    winning = [number for number, seat in enumerate(table.state.seats) if seat.holder in last.winners]
    return {"game": last.number, "ending": last.ending, "winner": last.winner, "winning_seats": winning}


def _proposal(table: Table) -> view_types.ProposalView | None:
    if (proposal := table.state.proposal) is None:
        return None
    agreed = [number for number, seat in enumerate(table.state.seats) if seat.holder in proposal.agreed]
    return {"pace": proposal.pace, "turn_seconds": proposal.turn_seconds, "agreed": agreed}


def plies_shown(game: Game) -> range:
    return range(max(0, game.ply - max(_HISTORY, 2 * game.players)), game.ply)


def ply_view(current: TableGame, number: int) -> view_types.PlyView:
    history = current.game.history
    seat, move, made, reshuffled = history[number]
    taken_from = None
    if move.kind == "remove":
        placed = next(ply for ply in reversed(history[:number]) if ply.move.space == move.space)
        taken_from = placed.seat % current.game.sides
    logged = current.logged(number)
    return {
        "ply": number,
        "seat": seat,
        "move": move,
        "kind": move.kind,
        "card": move.card,
        "space": move.space,
        "taken_from": taken_from,
        "sequences": len(made),
        "reshuffled": reshuffled,
        "by": "player" if logged is None else "bot" if logged.mover == "fallback" else logged.mover,
    }


def _uncounted_nines(game: Game) -> list[view_types.Row]:
    rows: list[view_types.Row] = []
    lines = [(made.side, made.five.line) for made in game.sequences]
    for side, line in lines:
        own = game.view(0).masks[side] | CORNERS
        whole = [five for five in FIVES_IN_LINE[line] if own & five.mask == five.mask]
        if len(whole) >= 5 and lines.count((side, line)) == 1:
            spaces: dict[str, None] = {space: None for five in whole for space in five.spaces}
            rows.append({"side": side, "spaces": list(spaces)})
    return rows
