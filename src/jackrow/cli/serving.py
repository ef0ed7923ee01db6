"""Reading the server's options, and telling its operator where it is."""

import ipaddress
import os
import re
import sys
import threading
from typing import TYPE_CHECKING, Annotated

from typer import Option

if TYPE_CHECKING:
    from jackrow.server.options import Options

Database = Annotated[
    str | None,
    Option(
        "--db",
        envvar="JACKROW_DB",
        metavar="URL",
        help="sqlite:///FILE or postgresql://... By default, a file in your data folder.",
    ),
]


def read_public_url(typed: str | None) -> str | None:
    if not typed:
        return None
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?/?", typed.strip().lower())
    if not found:
        raise ValueError(
            "--public-url takes a scheme and a host with no path, as in https://games.example.org"
        )
    scheme, host, port = found.groups("")
    # A browser leaves the usual port out of the origin that it sends.
    return f"{scheme}://{host}{'' if (scheme, port) in (('http', ':80'), ('https', ':443')) else port}"


def read_proxies(typed: list[str]) -> tuple[str, ...]:
    proxies = " ".join(typed).replace(",", " ").split()
    for proxy in proxies:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            raise ValueError(f"--trusted-proxy takes an IP address or network, not {proxy!r}") from None
    return tuple(proxies)


def read_bots(typed: list[str]) -> dict[str, str]:
    from jackrow.bots import LEVELS, load_bot
    from jackrow.bots.names import short_name

    bots: dict[str, str] = {}
    for entry in typed:
        # A source can hold = too, as in my_bot.py,depth=3.
        named = re.fullmatch(r"([^:,=/\\]*)=(.*)", entry, re.DOTALL)
        name, source = named.groups() if named else (short_name(entry).partition(",")[0], entry)
        load_bot(source)
        if not re.fullmatch(r"[\w-]{1,32}", name) or name in (*LEVELS, *bots):
            raise ValueError(f"a bot's name is up to 32 letters or digits, and its own; {name!r} is not")
        bots[name] = source
    return bots


def announce(options: "Options", port: int, usual_port: int | None) -> str:
    """Print where the server is, and return the link that makes a browser the owner's."""
    from jackrow.server.network import addresses
    from jackrow.store.engines import describe
    from jackrow.store.files import backups_folder, sqlite_file

    own = addresses.http_address(
        addresses.LOOPBACK if addresses.is_everywhere(options.host) else options.host, port
    )
    shared = [addresses.http_address(name, port) for name in addresses.shared(options.host)]
    print(f"jackrow is ready at {own}")
    if usual_port not in (None, port):
        print(
            f"Port {usual_port} is in use, perhaps by another jackrow. Older pages may still show that one."
        )
    if options.public_url or shared:
        first, *others = [options.public_url] if options.public_url else shared
        print(f"Phones and the TV join at {first}" + "".join(f"\n  or at {other}" for other in others))
        print(_qr_code(first))
    elif addresses.is_everywhere(options.host):
        print("This computer is on no network, so phones can't join yet.")
    elif options.host == addresses.LOOPBACK:
        print('Only this computer can join, until you press "Let phones join" in a lobby.')
    else:
        print("Only this computer can join.")
    page = "roster" if options.invite_only else ""  # It has the invitation to pass on.
    link = f"{options.public_url or own}/{page}#owner={options.owner_secret}"
    print(f"Your own link, which lets you manage it (don't share it): {link}")
    kept = describe(options.database)
    if sqlite_file(options.database):
        kept += f", and backed up in {backups_folder(options.database)}"
    print(f"Games are kept in {kept}. Ctrl-C stops the server.", flush=True)
    return link


def open_in_browser(address: str) -> None:
    def attempt() -> None:
        import webbrowser

        # With no desktop, Python would start a text browser in this terminal.
        has_desktop = sys.platform != "linux" or any(
            map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
        )
        try:
            opened = has_desktop and webbrowser.open(address)
        except (webbrowser.Error, OSError):
            opened = False
        if not opened:
            print(f"No browser could be started, so open {address} yourself.", flush=True)

    threading.Thread(target=attempt, daemon=True).start()


def _qr_code(address: str) -> str:
    """Draws a QR code, two rows to a line. A terminal is told the colours: a camera wants dark on light."""
    import segno

    rows = [list(row) for row in segno.make_qr(address).matrix_iter(border=2)]
    rows.append([0] * len(rows[0]))
    lines = [
        "".join("█▄▀ "[bool(upper) + 2 * bool(lower)] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=False)
    ]
    in_colour = sys.stdout.isatty() and not os.getenv("NO_COLOR")
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if in_colour else line for line in lines)
