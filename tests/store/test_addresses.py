import pytest

from jackrow.store.engines import read_address
from jackrow.store.errors import DatabaseRefusedError
from jackrow.store.upgrade import upgrade
from tests.support.postgres import PASSWORD
from tests.support.sql import sql


@pytest.mark.parametrize("password", ["left@right", "@left@right@", "left@right/x?y#z:1", "left%40right"])
def test_a_password_with_an_at_sign_is_read_whole_and_never_printed(postgres, password):
    url, meant = postgres.new_database(), password.replace("%40", "@")
    typed = url.replace(f"jackrow:{PASSWORD}", f"guest:{password}")
    with pytest.raises(DatabaseRefusedError) as refused:
        upgrade(read_address(typed))
    assert "127.0.0.1" in str(refused.value)
    assert not {"left", "right"} & set(str(refused.value).replace("@", " ").split())
    assert read_address(typed).password == meant


def test_a_password_in_the_query_is_not_taken_for_a_host():
    url = read_address("postgresql://localhost:5432/games?password=left@right")
    assert (url.host, url.database, url.query) == ("localhost", "games", {"password": "left@right"})


@pytest.mark.slow
def test_a_pooler_must_be_in_session_mode(postgres):
    url = postgres.new_database()
    with (
        postgres.behind_a_pooler(url, "transaction") as pooled,
        pytest.raises(DatabaseRefusedError, match="transaction mode"),
    ):
        upgrade(read_address(pooled))
    with postgres.behind_a_pooler(url, "session") as pooled:
        upgrade(read_address(pooled))
    assert sql(url, "SELECT table_count FROM status") == [(0,)]
