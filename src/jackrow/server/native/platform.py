"""Putting the platform together."""

import asyncio
from functools import partial

from jackrow.cores import usable_cores
from jackrow.server.api.players import Backups
from jackrow.server.native.bots import Bots
from jackrow.server.native.garbage import collect_garbage
from jackrow.server.native.processes import WorkerProcess
from jackrow.server.network.exposure import Exposure
from jackrow.server.options import Options
from jackrow.server.platform import Platform
from jackrow.server.push.sender import WebPushSender
from jackrow.store.backups.automatic import AutomaticBackups
from jackrow.store.backups.salvage import quick_check
from jackrow.store.changes import follow_changes
from jackrow.store.files import sqlite_file
from jackrow.store.store import Store
from jackrow.store.threads import ThreadExecutor


def native_platform(
    options: Options, network: Exposure | None = None, backups: AutomaticBackups | None = None
) -> Platform:
    store = Store(options.database, ThreadExecutor)
    return Platform(
        store=store,
        decide=Bots(options.own_bots).decide,
        new_worker=WorkerProcess,
        cores=usable_cores(),
        follow_changes=follow_changes,
        network=network,
        new_push_sender=partial(WebPushSender, options=options),
        backups=partial(_account_of, backups) if backups else None,
        chores=(collect_garbage, partial(_look_for_damage, store)),
    )


def _account_of(backups: AutomaticBackups) -> Backups:
    folder, last_good_at, is_damaged, failure = backups.report()
    return {
        "folder": str(folder.absolute()),
        "last_good_at": last_good_at,
        "is_damaged": is_damaged,
        "failure": failure,
    }


async def _look_for_damage(store: Store) -> None:
    """Checks a SQLite file once, at the start. Otherwise damage is noticed only when its table is opened."""
    if (file := sqlite_file(store.url)) and (cause := await asyncio.to_thread(quick_check, file)):
        store.note_corruption(cause)
