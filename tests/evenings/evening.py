"""One table from the first guest to the last, with bad luck all the way. The seed decides everything."""

import asyncio
import json
import tempfile
from collections import Counter
from pathlib import Path

from jackrow.store.store import DEADLINE
from jackrow.tables.hosting import host_is_away
from tests.evenings.guests import DAY, Guest, Wishes
from tests.evenings.referee import Referee
from tests.evenings.world import DELAYS, Loop, Socket, World

STEPS = 40


class EveningFailed(AssertionError):
    pass


def play_evenings(seeds, on_failure=None, database=None):
    """Counts what was granted, by route, so that a run can show that it got anywhere."""
    granted = Counter()
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner(loop_factory=Loop) as runner:
        world = World(database or f"sqlite:///{Path(folder, 'games.db')}", runner.get_loop())
        with world.installed():
            for seed in seeds:
                evening = Evening(world, seed, granted)
                try:
                    runner.run(evening.play())
                except Exception as error:
                    story = "\n".join(evening.story)
                    failure = EveningFailed(f"{story}\nThe evening of seed {seed} failed: {error!r}")
                    if on_failure is None:
                        raise failure from error
                    on_failure(failure)
    return granted


class Evening:
    def __init__(self, world, seed, granted):
        self.world, self.luck, self.granted = world, world.luck, granted
        self.referee = Referee(world)
        world.reset(seed, self.referee.on_commit)
        self.guests = [Guest(name) for name in ("Ash", "Bo", "Cy", "Di", "Eli")]
        self.wishes = Wishes(self.luck, self.guests, self.referee)
        self.story, self.unanswered, self.earlier = [], [], []

    async def play(self):
        steps = {
            self.ask: 42,
            self.play_a_while: 3,
            self.ask_twice_at_once: 6,
            self.ask_with_another: 6,
            self.lose_the_answer: 5,
            self.ask_again: 6,
            self.open_or_close_a_page: 12,
            self.wait: 7,
            self.wait_long: 3,
            self.ask_a_failing_database: 5,
            self.ask_a_frozen_database: 0.7,
            self.ask_a_dying_process: 2,
            self.stop_everything: 1,
            self.set_the_system_clock: 1,
        }
        try:
            await self.begin()
            for step in self.luck.choices(list(steps), list(steps.values()), k=STEPS):
                if self.referee.is_table_gone:
                    return
                self.story.append(step.__name__.replace("_", " "))
                await step()
                await self.check()
            if not self.referee.is_table_gone:
                await self.end()
        finally:
            for process in self.world.processes:
                await process.kill()

    async def check(self):
        await self.world.loop.settle()
        self.referee.under_way.clear()
        self.referee.after_step()

    async def begin(self):
        for process in self.world.processes[: self.luck.choice([1, 1, 2])]:
            await process.start()
        are_regulars = self.luck.random() < 0.2
        for guest in self.guests:
            if self.luck.random() < (0.9 if are_regulars else 0.3):
                await self.send(
                    self.wishes.request(guest, None, "POST", "/api/players", {"name": guest.name})
                )
        if are_regulars:
            self.world.make_friends(self.referee.players.values())
        request = self.wishes.new_table()
        await self.send(request)
        await self.send(request)
        self.earlier = [request]

    async def send(self, request, is_lost=False, process=None):
        referee, is_move = self.referee, request.path.endswith("/moves")
        referee.under_way.append(request)
        if is_move:
            game, ply, move = request.body.values()
            referee.sent_moves.add((request.token, game, ply, move))
        process = process or self.luck.choice(self.world.running)
        is_calm = not self.world.failure_rate and self.world.frozen_jobs is None
        answer = await process.request(request.method, request.path, request.token, request.body, request.key)
        status, text = answer or (None, "")
        self.story.append(f"  {request} -> {status} {text[:80] if status and status >= 400 else ''}")
        if status == 500:
            await self.check()
        assert status is None or status < 500 or (status == 503 and not is_calm), "the server failed"
        referee.shown([request.token], text)
        is_granted = status is not None and status < 300
        if is_granted and is_move and not any(each.path.endswith("/undo") for each in referee.under_way):
            referee.acknowledged[game, ply] = move
        if is_lost or status in (None, 503):
            self.unanswered.append(request)
        elif is_granted:
            self.earlier.append(request)
            self.granted[f"{request.method} {self._last_word(request.route)}"] += 1
            self.take_note(request, json.loads(text) if status == 201 else {})
        return status

    def _last_word(self, route):
        return next(word for word in reversed(route.split("/")) if word.islower())

    def take_note(self, request, answer):
        guest, token = request.guest, answer.get("token") or answer.get("host_token")
        if token and token not in guest.credentials and token not in self.referee.players:
            guest.tokens.append(token)
        if "id" in answer:
            self.referee.players[answer["key"]] = answer["id"]
            guest.key = guest.key or answer["key"]
        elif "key" in answer:
            self.wishes.offers.append(answer["key"])
        elif (request.method, request.path) == ("DELETE", "/api/players/me"):
            self.referee.check_forgotten(request.token)
            guest.key = None

    async def pass_time(self, seconds, is_served=True):
        while seconds > 0:
            self.referee.served += min(seconds, 2) * is_served
            await self.world.wait(min(seconds, 2))
            seconds -= 2

    async def ask(self):
        await self.send(self.wishes.any())

    async def play_a_while(self):
        for _ in range(4):
            if (table := self.referee.table) and table.phase == "playing":
                turn = table.current.game.turn
                movers = self.wishes.holders(lambda role, turn=turn: role.seat == turn)
                await (self.send(self.wishes.move(*movers[0])) if movers else self.pass_time(2))

    async def ask_twice_at_once(self):
        request = self.wishes.any()
        await asyncio.gather(self.send(request), self.send(request))

    async def ask_with_another(self):
        await asyncio.gather(self.send(self.wishes.any()), self.send(self.wishes.any()))

    async def lose_the_answer(self):
        await self.send(self.wishes.any(), is_lost=True)

    async def ask_again(self):
        """What got no answer, or else what was long since granted."""
        await self.send(self.unanswered.pop() if self.unanswered else self.luck.choice(self.earlier))

    async def open_or_close_a_page(self):
        guest = self.luck.choice(self.guests)
        if guest.socket and not guest.socket.task.done():
            guest.socket.close(abruptly=self.luck.random() < 0.5)
        else:
            self.open_page(guest)

    def open_page(self, guest):
        process = self.luck.choice(self.world.running)
        guest.socket = Socket(process, self.referee.code, guest.credentials[-16:], self.referee.shown)

    async def wait(self):
        await self.pass_time(self.luck.choice([1, 2, 2, 6]))
        for guest in self.guests:
            if guest.socket:
                guest.socket.say("ping")

    async def wait_long(self):
        seconds = self.luck.choice([DAY, 3 * DAY, 31 * DAY] if self.referee.table.is_slow else [9, 25, 700])
        self.referee.served += seconds
        await self.world.skip(seconds)
        await self.pass_time(2)

    async def ask_a_failing_database(self):
        self.world.failure_rate = 0.25
        await self.send(self.wishes.any())
        await self.world.loop.settle()
        self.world.failure_rate = 0

    async def ask_a_frozen_database(self):
        self.world.frozen_jobs = []
        asking = asyncio.create_task(self.send(self.wishes.any()))
        await self.world.loop.settle()
        await self.pass_time(DEADLINE + 1, is_served=False)
        assert asking.done(), "a request waits for a frozen database"
        await asking
        await self.pass_time(self.luck.choice([0, 10]), is_served=False)
        self.referee.note_outage()
        self.world.thaw()

    async def ask_a_dying_process(self):
        process = self.luck.choice(self.world.running)
        asking = asyncio.create_task(self.send(self.wishes.any(), process=process))
        for _ in range(2 + self.luck.randrange(10)):
            await asyncio.sleep(0)
        await process.kill()
        await asking
        self.referee.note_outage()
        await process.start()

    async def stop_everything(self):
        stopped = self.world.running
        for process in stopped:
            await process.kill()
        self.world.loop.steady += self.luck.choice([1, 17, 3600, 5 * DAY])
        self.referee.note_outage()
        for process in stopped:
            await process.start()

    async def set_the_system_clock(self):
        self.world.wall_offset += self.luck.choice([-3600, 3600, -400 * DAY, 400 * DAY])

    async def end(self):
        """With the bad luck over, everyone gets their seat back and is seen, and the game goes on."""
        self.story.append("end")
        referee, wishes = self.referee, self.wishes
        for number in range(len(referee.table.state.seats)):
            await self.insist(
                lambda role, at=number: role.can_reclaim == at, "POST", f"/seats/{number}/reclaim"
            )
        seated = dict(wishes.holders(lambda role: role.seat is not None))
        for guest in seated:
            self.open_page(guest)
        await self.check()
        await self.pass_time(1.5)
        await self.pass_time(0.5)
        here = {referee.player_of(token) for token in seated.values()}
        assert not here & referee.table.state.absences.keys(), "someone with the page open is missed"
        await self.play_on()
        await self.check()

    async def insist(self, fits, method, path, body=None):
        """False if nobody is there to ask for it."""
        for guest, token in self.wishes.holders(fits)[:1]:
            status = await self.send(self.wishes.request(guest, token, method, path, body))
            assert status == 200, f"{method} {path} is refused"
            return True
        return False

    async def start_a_game(self):
        referee, is_seated = self.referee, lambda role: role.seat is not None
        if referee.table.phase == "over":
            await self.insist(is_seated, "POST", "/rematch", {"game": referee.table.state.game_number})
        if referee.table.phase == "lobby" and host_is_away(referee.table):
            await self.insist(is_seated, "POST", "/host")
        for number in range(len(referee.table.state.seats)):
            if referee.table.state.seats[number].is_open:
                await self.insist(
                    lambda role: role.is_host, "PUT", f"/seats/{number}", {"occupant": "bot:random"}
                )
        if referee.table.phase == "lobby":
            await self.insist(lambda role: role.is_host, "POST", "/start")

    async def play_on(self):
        referee, wishes = self.referee, self.wishes
        await self.start_a_game()
        for number in range(len(referee.table.state.seats)):
            if referee.table.is_on_hold:
                await self.insist(
                    lambda role, at=number: role.seat == at, "DELETE", f"/seats/{number}/stand-in"
                )
        if referee.table.phase != "playing" or referee.table.is_on_hold:
            return
        ply, turn = referee.table.current.game.ply, referee.table.current.game.turn
        if referee.table.bot_for(turn):
            for _ in range(5):
                await self.pass_time(DELAYS.bot_delay + 1)
                if referee.table.current.game.ply > ply:
                    return
            raise AssertionError("a bot does not move")
        await self.insist(lambda role: role.seat == turn, "POST", "/moves", wishes.move(None, None).body)
