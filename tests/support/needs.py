"""Programs that some tests drive. Outside CI, a missing one skips its tests and says how to get it."""

import os
import shutil

import pytest


def missing(what, how_to_get_it):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed: {how_to_get_it}")


def program(*names, how_to_get_it, also_in=()):
    """The path of the first of these programs that is installed."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return missing(names[0], how_to_get_it)
