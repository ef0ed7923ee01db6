from jackrow.analysis import hint
from jackrow.records import parse_position
from tests.support.client import RemoteTable, call, ok, refusal

POSITION = "Hand: 7H JD 2S 3C QH KD AS\nBlue: b5 c5 d5 e5\nGreen: e6 f7 g8 a2"


def test_a_position_gets_the_librarys_hints(shared_server):
    moves = ok(call(shared_server, "POST", "/api/hint", body={"position": POSITION}))["moves"]
    assert [move["move"] for move in moves] == [each.move for each in hint(parse_position(POSITION))]


def test_a_bad_position_names_its_line_and_cause(shared_server):
    answer = call(shared_server, "POST", "/api/hint", body={"position": POSITION + " b5"})
    assert refusal(answer) == (422, "bad_file")
    assert {"code": "two_chips", "line": "3", "space": "b5"}.items() <= answer.json()["details"].items()


def test_a_saved_record_is_reviewed_and_played_on(shared_server):
    table = RemoteTable.started(shared_server, ["bot:medium", "bot:medium"])
    over = table.wait(lambda view: view["is_over"])
    saved = table.call("GET", "/record").text.replace("\n", "\r\n").encode("utf-16")
    reviewed = ok(call(shared_server, "POST", "/api/review", content=saved))
    steps = reviewed["review"]["steps"]
    assert (reviewed["seed_checked"], len(steps), steps[-1]["chips"]) == (
        True,
        over["ply"] + 1,
        over["chips"],
    )

    again = RemoteTable.started(shared_server, opening={"record": reviewed["record"], "ply": 10}).view(0)
    assert (again["chips"], again["hand"]) == (steps[10]["chips"], steps[10]["hands"][0])
    assert (again["seed_hash"], again["ply"]) == (None, 10)
    assert refusal(call(shared_server, "POST", "/api/review", content=saved[:-80])) == (422, "bad_file")
