"""Checks that new games fit those in a folder of results: the same settings, and the same bots."""

import json
from collections.abc import Mapping
from pathlib import Path

from jackrow.arena.entrants.version import own_version
from jackrow.arena.games.plan import Plan
from jackrow.arena.options import Options
from jackrow.arena.output.checkpoint import Checkpoint
from jackrow.records.names import clean_name
from jackrow.records.values import write_rules

Digests = Mapping[str, Mapping[str, str]]
"""Digests by bot, and then by kind: its `files`, its `code` and its `weights`."""

_ANEW = "; to start anew, choose another folder"
_NAMES_LISTED = 12


def check_settings(checkpoint: Checkpoint, folder: Path, plan: Plan, options: Options) -> None:
    """Raises ValueError if the folder's games had other settings. With no games yet, it stores these."""
    limits = vars(plan.limits) if plan.limits else {}
    settings = {
        "seed": f"{plan.seed:#x}",
        "players": plan.players,
        "sides": plan.sides,
        "rules": write_rules(plan.rules),
        "board": str(plan.rules.board),
        "first": options.first,
        **{name: limits.get(name, "none") for name in ("move_time", "start_time", "memory")},
    }
    matches = checkpoint.all("match").values()
    for name, value in settings.items():
        if not matches:
            checkpoint.put("setting", name, value)
        elif (stored := checkpoint.get("setting", name)) != value:
            was = int(stored, 16) if name == "seed" else stored
            what = "another board" if name == "board" else f"{name.replace('_', ' ')} {was}"
            raise ValueError(f"the games in {folder} were played with {what}{_ANEW}")
    if any(bool(each.get("_earned")) != plan.weighs_luck for each in matches):
        was = "left in" if plan.weighs_luck else "taken out"
        raise ValueError(f"the games in {folder} were played with the luck {was}{_ANEW}")
    played = max((each["played"][-1][1] - options.first for each in matches), default=0)
    if played > options.games:
        raise ValueError(f"{folder} already holds matches of {played:,} games{_ANEW}")


def outdated_matches(
    checkpoint: Checkpoint, folder: Path, digests: Digests, replay: bool
) -> list[tuple[str, ...]]:
    """Lists the matches played by a bot, or a jackrow, that has since changed.

    Unless `replay` is set, any such match raises ValueError.
    """
    matches = list(checkpoint.all("match"))
    version = checkpoint.get("setting", "jackrow")
    if matches and version not in (None, own_version()):
        problem = f"the games in {folder} were played with jackrow {version}, and this is {own_version()}"
        outdated, whose = matches, "them all"
    else:
        played = {bot for bots in matches for bot in bots}
        changes = {
            bot: change for bot in digests if bot in played and (change := _change(checkpoint, bot, digests))
        }
        listed = [*list(changes.values())[:_NAMES_LISTED], *["others"][: len(changes) > _NAMES_LISTED]]
        has, its = ("has", "its") if len(changes) == 1 else ("have", "their")
        problem = f"{' and '.join(listed)} {has} changed since {its} games in {folder} were played"
        outdated, whose = [bots for bots in matches if changes.keys() & set(bots)], f"only {its} matches"
    if outdated and not replay:
        raise ValueError(
            f"{problem}; to play {whose} again, add --replay-changed (in Python, replay_changed=True)"
        )
    return outdated


def note_versions(checkpoint: Checkpoint, digests: Digests) -> None:
    checkpoint.put("setting", "jackrow", own_version())
    for bot, kinds in digests.items():
        for kind, digest in kinds.items():
            checkpoint.put(kind, bot, digest)


def _change(checkpoint: Checkpoint, bot: str, digests: Digests) -> str | None:
    """The bot's name with what has changed in it, or None if nothing has."""
    now = digests[bot]
    # Release 0.2 noted only the code, and had other weights.
    kind = "files" if checkpoint.get("files", bot) else "code"
    if checkpoint.get(kind, bot) != now[kind]:
        before, after = (
            json.loads(each or "{}") for each in (checkpoint.get("each_file", bot), now.get("each_file"))
        )
        files = sorted({name for name, _ in before.items() ^ after.items()})[:3] if before else []
        return clean_name(bot) + (f" ({', '.join(map(clean_name, files))})" if files else "")
    has_other_weights = "weights" in now and checkpoint.get("weights", bot) != now["weights"]
    return f"{clean_name(bot)} (its weights)" if has_other_weights else None
