from jackrow._shell import command_line
from jackrow.store.engines import read_address
from jackrow.store.upgrade import migrate
from tests.terminal.commands import jackrow


def test_the_command_to_play_on_can_be_pasted(tmp_path):
    migrate(read_address(games := f"sqlite:///{tmp_path / 'games.db'}"))
    rescued = jackrow("rescue", file := tmp_path / "what is left.db", "--db", games)
    assert rescued.stdout.rstrip().endswith(command_line("serve", "--db", f"sqlite:///{file}"))
