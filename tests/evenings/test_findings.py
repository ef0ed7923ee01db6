"""What long runs have found, staged step by step, since a seed's story changes with the code."""

import asyncio
from collections import Counter

from jackrow.tables.outages import LEAST_GRACE
from tests.evenings.evening import Evening
from tests.evenings.world import Loop, World


async def bring_a_second_server_back_at_a_deadline(evening):
    world, referee = evening.world, evening.referee
    restarted, surviving = world.processes

    async def post(guest, path, body):
        assert await evening.send(evening.wishes.request(guest, None, "POST", path, body)) == 201

    async def wait(seconds):
        for _ in range(round(seconds * 10)):
            await evening.pass_time(0.1)

    await surviving.start()
    await wait(0.5)  # So that the deadline falls between two beats.
    settings = {"pace": "live", "turn_seconds": 15}
    await post(evening.guests[0], "/api/tables", {"seats": ["human", "human"], "settings": settings})
    for guest in evening.guests[1:3]:
        await post(guest, "/seats", {"name": guest.name})
    await evening.insist(lambda role: role.is_host, "POST", "/start")
    await wait(14.8)
    await restarted.start()
    await restarted.hub.time.confirm()
    await wait(LEAST_GRACE - 1)
    plies = [referee.table.current.game.ply]
    await wait(10)
    plies.append(referee.table.current.game.ply)
    for process in world.processes:
        await process.kill()
    return plies


def test_a_server_honours_the_grace_that_another_has_just_given(tmp_path):
    with asyncio.Runner(loop_factory=Loop) as runner:
        world = World(f"sqlite:///{tmp_path / 'games.db'}", runner.get_loop())
        with world.installed():
            plies = runner.run(bring_a_second_server_back_at_a_deadline(Evening(world, 1, Counter())))
    assert plies == [0, 1]
    assert not world.errors
