"""The database behind a server's back."""

from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine, text

from jackrow.store.schema import metadata


@contextmanager
def connected(url):
    engine = create_engine(url.replace("postgresql://", "postgresql+psycopg://"), poolclass=NullPool)
    with engine.connect() as connection:
        yield connection


def sql(url, statement, **values):
    with connected(url) as connection:
        result = connection.execute(text(statement), values)
        rows = result.all() if result.returns_rows else None
        connection.commit()
        return rows


def everything_stored(address):
    """Every row of every table, as text."""
    return repr([sql(address, f"SELECT * FROM {name}") for name in metadata.tables])
