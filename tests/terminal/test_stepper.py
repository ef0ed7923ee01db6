from jackrow.analysis import review
from jackrow.terminal.painting import face
from jackrow.terminal.stepper import StepperApp
from tests.records.games import bot_record
from tests.terminal.screens import screen, shows, synchronously


@synchronously
async def test_stepping_to_a_mistake_and_playing_on_from_before_it():
    record = bot_record("easy", "medium", seed=1)
    reviewed = review(record, effort=20_000)
    mistake = reviewed.mistakes[0]
    app = StepperApp(record, reviewed)
    async with app.run_test() as pilot:
        await shows(pilot, "The deal.")
        await pilot.press("end", "right")
        await shows(pilot, "Green wins.")
        await pilot.press("tab")
        await shows(pilot, f"{mistake.ply}. {mistake.move} {mistake.reason}")
        assert f"Better: {mistake.better}" in screen(app)
        column, row = "abcdefghij".index(mistake.better_space[0]), int(mistake.better_space[1:])
        assert screen(app).split("\n")[2 * row - 1][2 + 5 * column] == "▶"
        await pilot.press("p")
    assert app.return_value == mistake.ply - 1


@synchronously
async def test_all_twelve_hands_fit():
    record = bot_record(*["medium"] * 12, sides=3, seed=3).until(4)
    async with StepperApp(record, review(record)).run_test() as pilot:
        await pilot.press("right", "right", "left")
        await shows(pilot, f"1. Blue (player 1): {record.moves[0]}")
        beside = " ".join(" ".join(line[54:] for line in screen(pilot.app).split("\n")).split())
        assert all(" ".join(map(face, record.game(1).hand(seat))) in beside for seat in range(12))
