"""The web application."""

from fastapi import FastAPI

from jackrow import __version__
from jackrow.server import pages
from jackrow.server.api.schemas import Error, described
from jackrow.server.gate import errors
from jackrow.server.gate.guards import Guards
from jackrow.server.options import Options
from jackrow.server.platform import Platform
from jackrow.server.routes import games, my_games, players, seats, site, slow, socket, tables
from jackrow.server.routes.move_shortcut import MoveShortcut
from jackrow.server.services import Services


def create_app(options: Options, platform: Platform, with_coach: bool = True) -> FastAPI:
    """Builds the web application. The database must have been upgraded."""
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
    for module in (games, tables, seats, slow, socket, players, my_games, site):
        app.include_router(module.router)
    if with_coach:
        add_coach(app)
    if platform.network:
        from jackrow.server.routes import home_screen, invitation, network, roster

        for module in (invitation, roster, network, home_screen):
            app.include_router(module.router)
        pages.install(app)
    if platform.new_push_sender:
        from jackrow.server.routes import push

        app.include_router(push.router)
    errors.install(app)
    app.add_middleware(MoveShortcut)
    app.add_middleware(Guards, options=options, limiter=services.limiter)
    return app


def add_coach(app: FastAPI) -> None:
    """Adds the routes for hints, reviews and lessons. They import NumPy, so a browser adds them late."""
    from jackrow.server.routes import hints, learning, reviews

    for module in (hints, reviews, learning):
        app.include_router(module.router)
