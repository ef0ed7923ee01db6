"""From a table to what one reader may see of it."""

from functools import cache

from jackrow.rules.cards import Card
from jackrow.rules.game import Game
from jackrow.rules.seating import HAND_SIZES
from jackrow.rules.shuffle import seed_hash
from jackrow.rules.spaces import CORNERS, FIVES_IN_LINE
from jackrow.rules.view import View
from jackrow.tables import clock, hosting, play, rounds, seats, view_types, waiting
from jackrow.tables.names import distinct_names
from jackrow.tables.round import Round
from jackrow.tables.state import Notice
from jackrow.tables.table import Table

_HISTORY = 12


def public_view(table: Table) -> view_types.StoredView:
    state, current = table.state, table.round
    game = current.game if current else _empty_game(len(state.seats), state.sides)
    rules = game.rules if current else state.rules.house_rules()
    seed = current.deal.seed if current and not current.deal.opening else None
    wins, draws = table.score
    names, queued = seat_names(table), distinct_names(table.person(each.player) for each in state.waiting)
    return {
        "code": table.code,
        "version": table.version,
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
        "ply": game.ply,
        "turn": game.turn if current else None,
        "chips": dict(game.chips.items()),
        "sequences": [{"side": made.side, "spaces": list(made.spaces)} for made in game.sequences],
        "sequences_to_win": rules.needed(state.sides),
        "uncounted_nines": _uncounted_nines(game),
        "history": _history(current) if current else [],
        "discard": game.discards[-1] if game.discards else None,
        "pile_size": len(game.draw_pile) if current else 0,
        "is_over": table.phase == "over",
        "winner": current.winner if current else None,
        "ending": current.ending if current else None,
        "seed_hash": seed_hash(int(seed, 16)) if seed else None,
        "seed": seed if table.phase == "over" else None,
        "hints_allowed": table.hints_allowed,
        "undo_allowed": table.is_solo,
        "on_hold": table.is_on_hold,
        "can_call_off": rounds.can_call_off(table),
        "turn_began": clock.turn_began(table),
        "from_record": bool(current.deal.opening if current else state.opening),
    }


def clock_view(table: Table, now: float) -> view_types.ClockView | None:
    left = clock.seconds_left(table, now)
    if left is None:
        return None
    return {"seconds_left": round(max(left, 0), 2), "paused": table.state.clock.paused_at is not None}


def hand_view(table: Table, seat: int) -> view_types.HandView:
    if table.round is None:
        return {
            "seat": seat,
            "hand": [],
            "cards": [],
            "legal_moves": [],
            "choices": {},
            "can_undo": False,
            "resigning": None,
        }
    view = table.round.game.view(seat)
    may_move = table.phase == "playing" and seat not in table.round.deal.resigned_seats
    legal = view.legal_moves() if may_move else []
    return {
        "seat": seat,
        "hand": list(view.hand),
        "cards": [_card(view, card) for card in view.hand],
        "legal_moves": list(legal),
        "choices": {
            move: [{"move": way, "fives": [list(five.spaces) for five in way.fives]} for way in ways]
            for move in legal
            if len(ways := view.choices(move)) > 1
        },
        "can_undo": play.can_undo(table, seat),
        "resigning": play.effect_of_resigning(table, seat) if may_move else None,
    }


@cache
def _empty_game(players: int, sides: int) -> Game:
    """Stands in for the game in the lobby, where only its bare board is shown."""
    return Game(players, sides, seed=0)


def seat_names(table: Table) -> list[str]:
    people = [table.person(seats.own_player(table, seat)) for seat in table.state.seats]
    names = distinct_names(people)
    return [names[each.id] for each in people]


def _seat_view(table: Table, number: int, name: str) -> view_types.SeatView:
    state, current = table.state, table.round
    seat = state.seats[number]
    is_deputy, holder = seat.holder in state.deputies, table.person(seat.holder)
    resigned = current is not None and number in current.deal.resigned_seats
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
        "is_free": seat.is_free and not (resigned and table.phase == "playing"),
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


def _card(view: View, card: Card) -> view_types.CardView:
    targets: list[str] = list(view.targets(card))
    if card.rank == "J":
        return {"card": card, "kind": "wild" if card.is_wild else "remove", "targets": targets, "dead": False}
    return {"card": card, "kind": "plain", "targets": targets, "dead": not targets}


def _history(current: Round) -> list[view_types.PlyView]:
    game, history = current.game, current.game.history
    plies: list[view_types.PlyView] = []
    for number in range(max(0, game.ply - max(_HISTORY, 2 * game.players)), game.ply):
        seat, move, made, reshuffled = history[number]
        taken_from = None
        if move.kind == "remove":
            placed = next(ply for ply in reversed(history[:number]) if ply.move.space == move.space)
            taken_from = placed.seat % game.sides
        logged = current.logged(number)
        plies.append(
            {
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
        )
    return plies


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
