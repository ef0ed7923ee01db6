"""jackrow serve"""

from dataclasses import replace
from typing import Annotated

import typer
from typer import Option

from jackrow.cli import serving
from jackrow.cli.errors import fail

DEFAULT_PORT = 8765


def command(
    port: Annotated[
        int | None,
        Option(
            envvar="JACKROW_PORT", min=0, max=65535, help=f"By default {DEFAULT_PORT}, or the next free one."
        ),
    ] = None,
    lan: Annotated[
        bool, Option("--lan", envvar="JACKROW_LAN", help="Let phones on this network join.")
    ] = False,
    open_browser: Annotated[
        bool, Option("--open/--no-open", envvar="JACKROW_OPEN", help="Open the page in a browser.")
    ] = False,
    db: serving.Database = None,
    bot_delay: Annotated[
        float,
        Option(envvar="JACKROW_BOT_DELAY", min=0, max=60, help="Seconds before a bot moves."),
    ] = 0.9,
    away_after: Annotated[
        float,
        Option(
            envvar="JACKROW_AWAY_AFTER",
            min=0.1,
            max=86_400,
            help="Seconds without a connection until a player counts as away.",
        ),
    ] = 20,
    idle_after: Annotated[
        float,
        Option(
            envvar="JACKROW_IDLE_AFTER",
            min=0.1,
            max=86_400,
            help="Seconds that a turn may take until the others can call a stand-in.",
        ),
    ] = 60,
    bot: Annotated[
        list[str] | None,
        Option(
            envvar="JACKROW_BOT",
            metavar="[NAME=]BOT",
            help='Offer a bot of your own: my_bot.py, or "exec:COMMAND". Can be repeated.',
        ),
    ] = None,
    host: Annotated[
        str | None,
        Option(envvar="JACKROW_HOST", help="The address to listen on; by default 127.0.0.1."),
    ] = None,
    public_url: Annotated[
        str | None,
        Option(envvar="JACKROW_PUBLIC_URL", help="Where players reach this server, for links and QR codes."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        Option(
            envvar="JACKROW_TRUSTED_PROXY",
            metavar="ADDRESS",
            help="An address or network whose X-Forwarded headers count. Can be repeated.",
        ),
    ] = None,
    owner_secret: Annotated[
        str | None,
        Option(
            envvar="JACKROW_OWNER_SECRET",
            metavar="SECRET",
            help="What the server knows you by. By default, one that it makes and keeps.",
        ),
    ] = None,
    invite_only: Annotated[
        bool,
        Option(
            "--invite-only",
            envvar="JACKROW_INVITE_ONLY",
            help="Only you and those whom you invite make tables and reviews.",
        ),
    ] = False,
    push_host: Annotated[
        list[str] | None,
        Option(
            envvar="JACKROW_PUSH_HOST",
            metavar="HOST",
            help="A push service to post to, beside the browsers' own. Can be repeated.",
        ),
    ] = None,
    no_rate_limit: Annotated[
        bool,
        Option(
            "--no-rate-limit",
            envvar="JACKROW_NO_RATE_LIMIT",
            help="Lift the limits on each address, for tests and benchmarks.",
        ),
    ] = False,
    max_tables: Annotated[
        int,
        Option(
            envvar="JACKROW_MAX_TABLES",
            min=1,
            max=2_000_000_000,
            help="The most tables that the database may hold.",
        ),
    ] = 1_000_000,
    retention_days: Annotated[
        float | None,
        Option(
            envvar="JACKROW_RETENTION_DAYS",
            help="Delete a table that has not changed while the server ran this long. By default, never. "
            "A running turn clock spares it, and a running game over days gets 30 days more.",
        ),
    ] = None,
) -> None:
    """Serve the game to browsers.

    Example: jackrow serve --lan --port 8000 --db sqlite:///games.db
    """
    from jackrow.bots.warmup import warm_up
    from jackrow.server.native.listening import serve
    from jackrow.server.network.ports import cause_of, take_port
    from jackrow.server.network.secret import check_secret, kept_secret
    from jackrow.server.options import Options
    from jackrow.server.push.hosts import read_hosts
    from jackrow.store.backups.operations import prepare_to_serve
    from jackrow.store.engines import read_address
    from jackrow.store.errors import DatabaseRefusedError
    from jackrow.tables.timers import Delays

    if not (
        bot_delay >= 0
        and away_after > 0
        and idle_after > 0
        and (retention_days is None or retention_days > 0)
    ):
        raise typer.BadParameter(
            "--away-after, --idle-after and --retention-days take numbers above 0, and --bot-delay 0 or more"
        )
    try:
        check_secret(owner_secret)
        options = Options(
            database=read_address(db),
            host=host or ("0.0.0.0" if lan else "127.0.0.1"),
            public_url=serving.read_public_url(public_url),
            trusted_proxies=serving.read_proxies(trusted_proxy or []),
            invite_only=invite_only,
            push_hosts=read_hosts(push_host or []),
            rate_limit=not no_rate_limit,
            delays=Delays(bot_delay, away_after, idle_after),
            max_tables=max_tables,
            retention_days=retention_days,
            own_bots=serving.read_bots(bot or []),
        )
        sockets = take_port(options.host, DEFAULT_PORT if port is None else port, or_another=port is None)
        prepare_to_serve(options.database)
    except (DatabaseRefusedError, ValueError) as error:
        fail(error)
    except OSError as error:
        fail(f"can't listen on {options.host}, port {port or DEFAULT_PORT}: {cause_of(error)}")
    options = replace(options, owner_secret=owner_secret or kept_secret(options.database))

    def ready() -> None:
        link = serving.announce(options, sockets[0].getsockname()[1], DEFAULT_PORT if port is None else None)
        if open_browser:
            serving.open_in_browser(link)
        warm_up()

    serve(options, sockets, ready)
