"""Tables that no server holds."""

from jackrow.tables import changes, dealing, lobby, play
from jackrow.tables.names import Person


def started(code, players=2):
    """Each player's id is their seat's number."""
    people = [Person(str(seat)) for seat in range(players)]
    table = lobby.new_table(code, people[0], [None] * players, None)
    for person in people:
        lobby.join(table, person, None, 0)
    dealing.start(table, table.role_of("0"), 0)
    table.events = []
    return table


def moving(table, move):
    """The change that this move makes."""
    game = table.current.game
    role = table.role_of(str(game.turn))
    return changes.apply(table, lambda draft: play.move(draft, role, None, game.ply, move, 0), 0, 0)[0]
