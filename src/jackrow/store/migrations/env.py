"""Alembic runs this, on the connection that `jackrow.store.upgrade` has opened and locked."""

from alembic import context

from jackrow.store.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
