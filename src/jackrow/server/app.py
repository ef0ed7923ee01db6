"""The web application."""

from fastapi import FastAPI

from jackrow import __version__
from jackrow.server import pages
from jackrow.server.api.schemas import Error, described
from jackrow.server.gate import errors
from jackrow.server.gate.guards import Guards
from jackrow.server.options import Options
from jackrow.server.platform import Platform
from jackrow.server.routes import (
    games,
    hints,
    home_screen,
    invited,
    learning,
    my_games,
    network,
    players,
    push,
    reviews,
    roster,
    seats,
    site,
    slow,
    socket,
    tables,
)
from jackrow.server.services import Services


def create_app(options: Options, platform: Platform) -> FastAPI:
    """The database must have been upgraded."""
    services = Services(options, platform)
    app = FastAPI(
        title="jackrow",
        version=__version__,
        lifespan=services.running,
        responses={
            "4XX": described(Error, "Refused, and nothing has changed."),
            503: described(Error, "The database is out of reach; send it again."),
        },
        # These pages would load scripts from another host.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # It would report paths and refused bodies, which hold table codes and keys.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    modules = [games, tables, seats, slow, socket, players, my_games, hints, reviews, learning, site]
    if platform.network:
        modules += [invited, roster, network, home_screen]
    if platform.new_push_sender:
        modules.append(push)
    for module in modules:
        app.include_router(module.router)
    pages.install(app)
    errors.install(app)
    app.add_middleware(Guards, options=options, limiter=services.limiter)
    return app
