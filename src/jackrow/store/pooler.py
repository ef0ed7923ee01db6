"""Finding out whether word of changes gets through to a process."""

import secrets

from sqlalchemy import URL

from jackrow.store.engines import PATIENCE, cause_of, describe, postgres_arguments
from jackrow.store.errors import DatabaseRefusedError


def require_notifications(url: URL) -> None:
    """Refuses a database that passes on no notifications.

    Behind a pooler in transaction mode `LISTEN` seems to work, and then nothing is heard.
    """
    import psycopg

    channel, arguments = f"jackrow_trial_{secrets.token_hex(8)}", postgres_arguments(url)
    try:
        with psycopg.connect(**arguments) as listener, psycopg.connect(**arguments) as speaker:
            listener.execute(f"LISTEN {channel}")
            speaker.execute(f"NOTIFY {channel}")
            is_heard = any(listener.notifies(timeout=2 * PATIENCE, stop_after=1))
    except psycopg.Error as error:
        raise DatabaseRefusedError(f"can't use {describe(url)}: {cause_of(error, url)}") from None
    if not is_heard:
        raise DatabaseRefusedError(
            f"{describe(url)} passes on no notifications, so screens would miss moves. It is probably behind "
            "a pooler in transaction mode: use session mode, or connect to PostgreSQL directly"
        )
