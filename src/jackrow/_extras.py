"""Optional dependencies, and what to type when one is missing."""

from importlib.util import find_spec


class MissingExtraError(ImportError):
    """Its message ends with the command that installs the extra."""


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtraError(
                f"this needs jackrow's {extra} extra, because {module} is not installed. "
                f'In your copy of jackrow, run: pip install ".[{extra}]"',
                name=module,
            )
