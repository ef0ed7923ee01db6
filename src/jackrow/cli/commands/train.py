import os
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jackrow._shell import suggest
from jackrow.cli.errors import fail
from jackrow.cores import usable_cores

if TYPE_CHECKING:
    from jackrow.training.run import Training


def command(
    weights: Annotated[Path, typer.Argument(help="The file to write.", readable=False)],
    games: Annotated[int, typer.Option(min=1, max=10**12, help="How many games of self-play.")] = 1_000_000,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same weights.")] = 0,
    workers: Annotated[
        int | None, typer.Option(min=1, help="How many cores to use; all, unless given.")
    ] = None,
    start: Annotated[
        Path | None,
        typer.Option(
            "--from", help="Weights to refine, by comparing moves; a game takes longer.", readable=False
        ),
    ] = None,
) -> None:
    """Train the networks of hard and expert by self-play.

    It starts from nothing, unless --from names weights to refine.

    Ctrl-C stops it, and the same command goes on from there.

    The bots hard,weights=FILE and expert,weights=FILE play with the result.

    Example: jackrow train my.weights
    """
    if os.path.lexists(weights):
        fail(f"{weights} exists already; name a new file")
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())

    from jackrow.training.run import Training

    try:
        training = Training(weights, games, seed, start)
        is_finished = _run(training, workers or usable_cores(), stop)
    except ValueError as error:
        fail(error)
    except OSError as error:
        fail(f"{weights} can't be written: {error.strerror}")
    if not is_finished:
        print(f"Stopped after {training.games_played:,} games. The same command goes on.", file=sys.stderr)
        raise typer.Exit(130)
    trial = suggest("arena", f"hard,weights={weights}", "hard")
    print(f"Wrote {weights} after {training.games:,} games. To measure it: {trial}")


def _run(training: "Training", workers: int, stop: threading.Event) -> bool:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    if training.games_played:
        print(f"Going on from {training.games_played:,} games.", file=sys.stderr)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as bar:
        task = bar.add_task("", total=training.games, completed=training.games_played)
        first = training.games_played

        def go_on(kind: str) -> bool:
            doing = "Getting ready" if training.games_played == first else kind.capitalize()
            bar.update(task, description=doing, completed=training.games_played)
            return not stop.is_set()

        is_finished = training.run(workers, go_on)
        bar.update(task, completed=training.games_played)
        return is_finished
