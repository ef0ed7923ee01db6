"""What can go wrong with a database. No message holds a password or anything stored."""


class DatabaseRefusedError(Exception):
    """The database can't be used as it is, and was left untouched."""


class LaterVersionError(DatabaseRefusedError):
    """The database has a schema from a later version of jackrow."""


class UnavailableError(Exception):
    """The database is down, locked or full. The same call may work later."""


class DatabaseGoneError(UnavailableError):
    """The database's file was deleted or replaced under the server."""


class OutdatedError(Exception):
    """Someone else changed the table first, so nothing was written."""


class DamagedError(Exception):
    """What is stored for one table does not make a game."""


class CorruptError(DamagedError):
    """The database can't read some of its own pages."""
