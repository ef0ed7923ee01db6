"""Optional dependencies, and what to type when one is missing."""

import sys
from importlib.util import find_spec


class MissingExtraError(ImportError):
    """An optional dependency is not installed. Its message ends with the command that installs the extra."""


def require_extra(extra: str, *modules: str) -> None:
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    for module in modules:
        if find_spec(module) is None:
            # An environment that uv made has no pip.
            install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
            raise MissingExtraError(
                f"this needs jackrow's {extra} extra, because {module} is not installed. "
                f'Run: {install} "jackrow[{extra}]"',
                name=module,
            )
