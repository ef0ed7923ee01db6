"""Bots in processes of their own: any failure is that bot's forfeit, and nothing is left behind."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

import psutil
import pytest

from jackrow import Board, Game, HouseRules
from jackrow.arena import match
from jackrow.bots import load_bot
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.isolation.remote import HostedBot
from jackrow.bots.names import as_typed
from jackrow.records import parse_view, read_record
from tests.arena.names import EXAMPLES, entrant, program, write_entries
from tests.support.waiting import wait_for

AMPLE = {"move_time": 30, "start_time": 60, "workers": 1, "seed": 1}
only_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
# A child that leaves its session and its parent, and notes the ids of both itself and the bot.
SLEEP = "[sys.executable, '-S', '-c', 'import time; time.sleep(300)']"
START = f"import subprocess, sys; print(subprocess.Popen({SLEEP}, start_new_session=True).pid, sys.argv[1])"
ORPHAN = (
    f"subprocess.run([sys.executable, '-S', '-c', {START!r}, str(os.getpid())], "
    "stdout=open(os.path.join(FOLDER, 'bot.pids'), 'a'))"
)


def bot_that(folder, statement):
    """It plays from a copy, so FOLDER is for what must be seen during the run."""
    return str(write_entries(folder, bot=statement.replace("FOLDER", repr(str(folder)))) / "bot.py")


def noted(folder):
    return [int(pid) for path in folder.glob("*.pids") for pid in path.read_text().split()]


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players"), [("GlobalChance", 2), ("RaisesWithAJack", 2), ("SeesOneHand", 4)]
)
def test_limits_change_no_result(name, players):
    bots, options = [entrant(name), "random"], {"games": 30 // players, "players": players}
    assert match(bots, **options, **AMPLE) == match(bots, **options, seed=1, workers=1)


def test_a_bot_gets_the_very_views_that_it_would_in_this_process(tmp_path):
    note = "import jackrow.records as r; print(r.view_to_json(view), file=open(__file__ + '.views', 'a'))"
    bot = bot_that(tmp_path, f"if len(view.history) % 16 < 2: {note}")
    rules = HouseRules(sequences_to_win=3, breakable=True, board=Board.shuffled(1))
    match([bot, "random", "random"], 3, rules=rules, seed=1, workers=1)
    here = (tmp_path / "bot.py.views").read_text()
    match([bot, "random", "random"], 3, rules=rules, **AMPLE)
    assert (tmp_path / "bot.py.views").read_text() == here * 2
    assert '"reshuffled":true' in here


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "cause", "words"),
    [
        ("time.sleep(300)", "time", "more than 0.1 s for a move"),
        ("while True: pass", "time", "more than 0.1 s"),
        ("10 ** 10 ** 9", "time", "more than 0.1 s"),
        ("while True: print('x' * 999)", "time", "more than 0.1 s"),
        ("subprocess.run([sys.executable, '-S', '-c', 'while True: pass'])", "time", "more than 0.1 s"),
        ("os._exit(0)", "crash", "ended with code 0"),
        pytest.param("os.killpg(0, 9)", "crash", "was ended by SIGKILL", marks=only_posix),
        ("input()", "error", "EOFError"),
        ("raise KeyboardInterrupt", "error", "KeyboardInterrupt (bot.py, line 5)"),
        ("return 'one\\ntwo'", "illegal", "it chose 'one\\ntwo'"),
        ("return view", "illegal", "a value of type View"),
    ],
)
def test_a_failure_is_a_forfeit_and_the_next_game_is_played(tmp_path, statement, cause, words):
    bot = bot_that(tmp_path, f"if view.seat == 0:\n            {statement}")
    result = match([bot, "random"], 2, **AMPLE | {"move_time": 0.1})
    assert (result.forfeits, result.first_forfeits[0].cause) == ((1, 0), cause)
    assert words in result.first_forfeits[0].message
    assert result.moves[0] > 5


def test_a_bot_gets_a_new_process_after_it_has_lost_one(tmp_path):
    bot = bot_that(
        tmp_path, "if not os.path.exists(__file__ + '.ran'): open(__file__ + '.ran', 'w'); os._exit(3)"
    )
    assert match([bot, "random"], 4, **AMPLE).forfeits == (1, 0)


@pytest.mark.parametrize(
    "statement",
    [
        "self.kept = b'x' * 150_000_000; time.sleep(20)",
        "subprocess.run([sys.executable, '-c', 'import time; kept = b\"x\" * 150_000_000; time.sleep(20)'])",
    ],
    ids=["itself", "its child"],
)
def test_memory_is_limited(tmp_path, statement):
    (forfeit,) = match([bot_that(tmp_path, statement), "random"], 1, memory=100, **AMPLE).first_forfeits
    assert (forfeit.cause, forfeit.message) == ("memory", "it used more than 100 MB of memory")


def test_a_bot_is_told_its_time_and_has_longer_to_start(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import time\ntime.sleep(0.6)\n"
        "class Bot:\n    def __init__(self, move_time): self.told = move_time\n"
        "    def choose(self, view): raise KeyError(self.told)\n"
    )
    bots = [str(tmp_path / "bot.py"), "random"]
    assert "KeyError: 0.2" in match(bots, 1, move_time=0.2).first_forfeits[0].message
    with pytest.raises(ValueError, match=r"took more than 0\.2 s to start"):
        match(bots, 1, start_time=0.2)


@pytest.mark.skipif(sys.platform != "linux", reason="it pins processes to a core")
def test_waiting_for_a_core_is_not_charged(tmp_path):
    # Beside a dozen rivals on one core, 0.04 s of work takes the bot several times its limit.
    core = min(os.sched_getaffinity(0))
    work = "[0 for _ in iter(lambda start=time.process_time(): time.process_time() < start + 0.04, False)]"
    rivals = []
    bot = bot_that(tmp_path, f"os.sched_setaffinity(0, [{core}]); {work}; return 'pass'")
    spin = f"import os; os.sched_setaffinity(0, [{core}]); print(flush=True)\nwhile True: pass"
    with ExitStack() as stack:
        seated = stack.enter_context(closing(HostedBot(bot, Limits(move_time=0.1, start_time=60))))
        seated.new_game(1, 1)
        for _ in range(12):
            command = [sys.executable, "-S", "-c", spin]
            rival = subprocess.Popen(command, stdout=subprocess.PIPE)
            stack.callback(stack.enter_context(rival).kill)
            rivals.append(rival)
        for rival in rivals:
            rival.stdout.readline()
        start = time.monotonic()
        assert seated.choose(Game(seed=1).view(0)) == "pass"
        assert time.monotonic() - start > 0.2


def test_no_process_sees_two_hands_of_one_deal(tmp_path):
    note = "print(os.getpid(), view.seat, file=open(__file__ + '.seats', 'a'))"
    bot = bot_that(tmp_path, f"{note}; assert view.history[8:] or not games_in_memory()")
    with (tmp_path / "bot.py").open("a") as file:
        file.write(
            "def games_in_memory():\n    import gc, jackrow\n"
            "    return [each for each in gc.get_objects() if isinstance(each, jackrow.Game)]\n"
        )
    assert match([bot, "random"], 2, players=4, **AMPLE).forfeits == (0, 0)
    seen = {tuple(line.split()) for line in (tmp_path / "bot.py.seats").read_text().splitlines()}
    assert len(seen) == len({pid for pid, _ in seen}) == 4


def test_children_are_ended_with_the_match(tmp_path):
    result = match([bot_that(tmp_path, f"{ORPHAN}; return 'pass'"), "random"], 2, **AMPLE)
    assert ([each.cause for each in result.first_forfeits], len(noted(tmp_path))) == (["illegal"] * 2, 4)
    wait_for(lambda: not any(map(is_running, noted(tmp_path))), 20)
    assert not [
        child for child in psutil.Process().children() if "jackrow.arena.workers.child" in child.cmdline()
    ]


@pytest.mark.slow
@only_posix
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_a_stopped_run(tmp_path, ending):
    bot = bot_that(tmp_path, f"{ORPHAN}; 10 ** 10 ** 9")
    command = [sys.executable, "-m", "jackrow", "arena", bot, "random", "--move-time=300", "--workers=1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_for(lambda: len(noted(tmp_path)) == 2, 60)
        finally:
            process.send_signal(getattr(signal, ending))
        errors = process.communicate(timeout=60)[1]
    wait_for(lambda: not any(map(is_running, noted(tmp_path))), 20)
    assert ("bot.py was thinking about move 1 of game 0" in errors) == (ending == "SIGINT")


def test_the_javascript_bot_is_short_and_beats_random():
    assert len((EXAMPLES / "bot.js").read_text("utf-8").splitlines()) <= 20
    result = match(["exec:" + as_typed(["node", str(EXAMPLES / "bot.js")]), "random"], 20, **AMPLE)
    assert result.forfeits == (0, 0)
    assert result.win_rates[0].low > 0.6


def test_a_program_is_sent_its_seats_view_and_its_time(tmp_path):
    heard = tmp_path / "heard.jsonl"
    code = (
        "import json, sys\n"
        "for line in sys.stdin:\n"
        f"    print(line, end='', file=open({heard.as_posix()!r}, 'a'), flush=True)\n"
        "    if moves := json.loads(line).get('legal_moves'):\n"
        "        print(moves[0].lower(), end='\\r\\n', flush=True)"
    )
    assert match([program(code), "random"], 1, save=tmp_path, **AMPLE).forfeits == (0, 0)
    start, *lines = heard.read_text().splitlines()
    assert json.loads(start).keys() == {"new_game", "seed"}
    assert {json.loads(line)["move_time"] for line in lines} == {30}
    record = read_record(tmp_path / "game-000000.txt")
    assert all(view == record.game(len(view.history)).view(0) for view in map(parse_view, lines))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words"),
    [
        (
            "print('hello', flush=True); input()",
            "it answered 'hello', which is not a move; print all but its answers on standard error",
        ),
        ("while True: print('pass')", "it chose 'pass', which is not one of its legal moves"),
        ("while True: print('x' * 999, end='')", "its answer is a line without an end"),
        ("raise SystemExit('no weights')", "its process ended with code 1"),
        ("import time; time.sleep(300)", "it took more than 0.4 s to start and make its first move"),
    ],
)
def test_a_program_that_fails_forfeits(code, words):
    limits = {"move_time": 0.1, "start_time": 0.3} if "sleep" in code else {}
    (forfeit,) = match([program(code), "random"], 1, **AMPLE | limits).first_forfeits
    assert forfeit.message == words
    assert ("no weights" in forfeit.traceback) == ("no weights" in code)


def test_a_loaded_program_ends_when_it_is_dropped():
    before = set(psutil.Process().children())
    bot = load_bot("exec:" + as_typed(["node", str(EXAMPLES / "bot.js")]))
    assert bot.choose(Game(seed=1).view(0)) in Game(seed=1).legal_moves()
    (child,) = set(psutil.Process().children()) - before
    del bot
    assert not child.is_running()


ANSWERS = (
    "import json, sys\n"
    "out = open(1, 'w')\n"
    "for line in sys.stdin:\n"
    "    if moves := json.loads(line).get('legal_moves'):\n"
    "        print({})"
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("moves[0], file=out", "flush standard output"),
        ("moves[0], end='', flush=True", "without a line end"),
    ],
)
def test_a_program_whose_answer_never_arrives_is_told_why(arguments, words):
    limits = {"move_time": 0.2, "start_time": 1}
    (forfeit,) = match([program(ANSWERS.format(arguments)), "random"], 1, **AMPLE | limits).first_forfeits
    assert words in forfeit.message


def test_a_programs_blank_lines_are_passed_over():
    code = ANSWERS.format("'', ' ', moves[0], '', sep=chr(10), flush=True")
    assert match([program(code), "random"], 1, **AMPLE).forfeits == (0, 0)
