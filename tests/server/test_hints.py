from jackrow.analysis import hint
from jackrow.records import parse_position
from tests.support.client import call, ok, refusal

POSITION = "Hand: 7H JD 2S 3C QH KD AS\nBlue: b5 c5 d5 e5\nGreen: e6 f7 g8 a2"


def test_a_position_gets_the_librarys_hints(shared_server):
    moves = ok(call(shared_server, "POST", "/api/hint", body={"position": POSITION}))["moves"]
    assert [move["move"] for move in moves] == [each.move for each in hint(parse_position(POSITION))]


def test_a_bad_position_names_its_line_and_cause(shared_server):
    answer = call(shared_server, "POST", "/api/hint", body={"position": POSITION + " b5"})
    assert refusal(answer) == (422, "bad_file")
    assert {"code": "two_chips", "line": "3", "space": "b5"}.items() <= answer.json()["details"].items()
