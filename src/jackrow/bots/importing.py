"""Runs a bot's file, with the modules beside it.

Python keeps one module of each name. So where two bots both have a `brain.py`, the second bot's modules go
into a package of their own, and its `import` statements lead there.
"""

import ast
import builtins
import hashlib
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any

_PREFIX = "_jackrow_bot_"
_claims: dict[str, Path] = {}
"""The folder of the bot that has each name in the usual way."""
_private: dict[str, tuple[Path, dict[str, Any]]] = {}
"""For each private package: its folder, and the built-ins that its modules get."""


def import_file(path: Path) -> ModuleType:
    """Imports a bot's file. It runs only once until it changes, since a match loads a bot for every game."""
    name = _name_for(bytes(path) + path.read_bytes())
    if name not in sys.modules:
        loader = SourceFileLoader(name, str(path))
        spec = spec_from_loader(name, loader)
        assert spec is not None
        module = sys.modules[name] = module_from_spec(spec)
        try:
            if package := _make_importable(path.parent, code_of([path], path.parent) - {path}):
                vars(module)["__builtins__"] = _private[package][1]
            exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def import_from(folder: Path, name: str) -> ModuleType:
    """Imports the module in this folder, though another of its name may be on the path."""
    package = _make_importable(folder, code_of(files_of(name, folder), folder))
    return import_module(f"{package}.{name}" if package else name)


def forget(root: Path) -> None:
    """Unloads all that was imported from below a folder, which is about to go."""
    for name, module in list(sys.modules.items()):
        found = getattr(module, "__dict__", {})
        place = found.get("__file__") or next(iter(getattr(found.get("__path__"), "_path", ())), "")
        if str(place).startswith(str(root)):
            del sys.modules[name]
    for package in [name for name, (folder, _) in _private.items() if folder.is_relative_to(root)]:
        del _private[package], sys.modules[package]
    for name in [name for name, folder in _claims.items() if folder.is_relative_to(root)]:
        del _claims[name]
    sys.path[:] = [each for each in sys.path if not each.startswith(str(root))]


def code_of(starts: Iterable[Path], folder: Path) -> set[Path]:
    """Returns these files, and those in the folder that they may import. A package counts whole."""
    found, tried, waiting = set(), set[str](), list(starts)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            new = {module.partition(".")[0] for module in _imports(path)} - tried
            tried |= new
            waiting += [file for module in new for file in files_of(module, folder)]
    return found


def files_of(module: str, folder: Path) -> list[Path]:
    top = module.partition(".")[0]
    if top == "jackrow" or top in sys.stdlib_module_names:
        return []
    return [*folder.glob(f"{top}.py"), *folder.glob(f"{top}/**/*.py")]


def file_of(module: str, folder: Path) -> Path:
    path = folder.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def folder_of(module: str) -> Path | None:
    """The folder in which `import` would find a module's top level, which is not run. None if nowhere."""
    try:
        spec = find_spec(module.partition(".")[0])
    except (ImportError, ValueError):
        return None
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place).resolve().parent if place else None


def is_installed(folder: Path) -> bool:
    return folder.name in ("site-packages", "dist-packages", Path(sysconfig.get_path("stdlib")).name)


def _imports(path: Path) -> Iterator[str]:
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError, OSError):
        return  # Importing it will say what is wrong, if the bot ever does.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _name_for(content: bytes) -> str:
    return _PREFIX + hashlib.sha256(content).hexdigest()[:16]


def _make_importable(folder: Path, files: set[Path]) -> str | None:
    """Lets a folder's files be imported. Returns the name of its private package, if it needs one."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))  # As a script can, a bot may import the files beside it.
    homes = {
        top: folder_of(top)
        for top in {path.relative_to(folder).parts[0].removesuffix(".py") for path in files}
    }
    # What is installed goes first, or an entry called numpy.py would hide NumPy from its neighbours.
    own = {top: _claims.get(top, home) for top, home in homes.items() if not (home and is_installed(home))}
    if all(home == folder for home in own.values()):
        _claims.update(dict.fromkeys(own, folder))
        return None
    package = _name_for(bytes(folder) + " ".join(sorted(own)).encode())

    def own_import(
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        # Pickle asks with a list, and then looks for the plain name by itself.
        if level or (top := name.partition(".")[0]) not in own or fromlist == []:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{package}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{package}.{top}"]

    if package not in _private:
        _private[package] = folder, {**vars(builtins), "__import__": own_import}
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(folder)]
    if _PrivateFinder not in sys.meta_path:
        sys.meta_path.insert(0, _PrivateFinder)
    return package


class _PrivateFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_PREFIX) else None
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _PrivateLoader(name, spec.origin)
        return spec


class _PrivateLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _private[self.name.partition(".")[0]][1]
        super().exec_module(module)
