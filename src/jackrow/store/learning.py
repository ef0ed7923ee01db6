"""A player's scores, questions and solved puzzles. Each function runs inside its caller's transaction.

Days are the player's own, written as 2026-12-25, so that "another day" means what it does to them.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select

from jackrow.store.schema import games, player_games, questions, scores, solved_puzzles, upsert

_MINE = player_games.c
_NEWEST_FIRST = (_MINE.at.desc(), _MINE.code, _MINE.game.desc())


class Unscored(NamedTuple):
    code: str
    number: int
    deal: str


class Due(NamedTuple):
    code: str
    game: int
    question: str
    missed_on: str | None


def unscored(
    connection: Connection, player: str, version: str, latest: int, only: tuple[str, int] | None = None
) -> list[Unscored]:
    """Those of the player's latest finished games that this version has not scored, the newest first."""
    ended = and_(games.c.code == _MINE.code, games.c.number == _MINE.game, games.c.result.is_not(None))
    rows = (
        select(_MINE.code, _MINE.game, games.c.deal, scores.c.version)
        .select_from(player_games.join(games, ended).outerjoin(scores))
        .where(_MINE.player == player, _MINE.seat.is_not(None))
    )
    if only:
        rows = rows.where(_MINE.code == only[0], _MINE.game == only[1])
    found = connection.execute(rows.order_by(*_NEWEST_FIRST).limit(latest))
    return [Unscored(row.code, row.game, row.deal) for row in found if row.version != version]


def score(
    connection: Connection,
    player: str,
    code: str,
    game: int,
    version: str,
    summary: str | None,
    asked: dict[int, str],
) -> None:
    """Stores a game's score and its questions, `asked`, by ply. A question asked before keeps its answers."""
    this, latest = {"player": player, "code": code, "game": game}, {"version": version, "summary": summary}
    row = upsert(connection, scores).values(**this, **latest)
    connection.execute(row.on_conflict_do_update(index_elements=list(this), set_=latest))
    connection.execute(questions.delete().filter_by(**this).where(questions.c.ply.not_in(asked)))
    for ply, question in asked.items():
        row = upsert(connection, questions).values(**this, ply=ply, question=question, solved=False)
        connection.execute(
            row.on_conflict_do_update(index_elements=[*this, "ply"], set_={"question": question})
        )


def summaries(connection: Connection, player: str, version: str, latest: int) -> list[str]:
    """The summaries of the player's latest games, oldest first.

    Another version's are not on the same scale, and are left out.
    """
    counted = (scores.c.player == player, scores.c.version == version, scores.c.summary.is_not(None))
    rows = select(scores.c.summary).join(player_games).where(*counted).order_by(*_NEWEST_FIRST).limit(latest)
    return list(connection.execute(rows).scalars())[::-1]


def due(connection: Connection, player: str, today: str, limit: int) -> list[Due]:
    """The questions that are due: earlier misses first, and then the newest game's."""
    rows = (
        select(questions.c.code, questions.c.game, questions.c.question, questions.c.missed_on)
        .join(player_games)
        .where(questions.c.player == player, _is_due(today))
        .order_by(questions.c.missed_on.is_(None), *_NEWEST_FIRST, questions.c.ply)
    )
    return [Due(*row) for row in connection.execute(rows.limit(limit))]


def count_questions(connection: Connection, player: str, today: str) -> tuple[int, int]:
    """How many are due, and how many come back on a later day."""
    counts = select(func.count().filter(_is_due(today)), func.count().filter(~questions.c.solved))
    now, unsolved = connection.execute(counts.where(questions.c.player == player)).one()
    return now, unsolved - now


def answer(
    connection: Connection, player: str, code: str, game: int, ply: int, right: bool, today: str
) -> None:
    """Records an answer.

    A right one on the day of a miss doesn't count: the player has just been shown it.
    """
    this = questions.update().filter_by(player=player, code=code, game=game, ply=ply)
    if right:
        connection.execute(this.where(_is_due(today)), {"solved": True})
    else:
        connection.execute(this, {"solved": False, "missed_on": today})


def solve_puzzle(connection: Connection, player: str, puzzle: str) -> None:
    row = upsert(connection, solved_puzzles).values(player=player, puzzle=puzzle)
    connection.execute(row.on_conflict_do_nothing())


def puzzles_solved(connection: Connection, player: str) -> list[str]:
    return list(connection.execute(select(solved_puzzles.c.puzzle).filter_by(player=player)).scalars())


def _is_due(today: str) -> ColumnElement[bool]:
    return and_(~questions.c.solved, or_(questions.c.missed_on.is_(None), questions.c.missed_on < today))
