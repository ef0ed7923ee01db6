"""Takes the README's screenshots again, from a real server and browser.

python scripts/screenshots.py                    into docs/images
python scripts/screenshots.py FOLDER [SCENE...]  every screen, at every size, in each language
"""

import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.browser import study_scenes  # noqa: E402, F401
from tests.browser.scenes import SCENES  # noqa: E402
from tests.browser.stage import HOST, LAPTOP, PHONE, SIZES, Stage, chromium  # noqa: E402
from tests.support.server import Server  # noqa: E402

Shot = tuple[str, tuple[int, int], Path]
README = {
    "game": ("game", LAPTOP),
    "phone": ("game", PHONE),
    "tv": ("game_tv", LAPTOP),
    "review": ("review", LAPTOP),
}


def take(stage: Stage, shots: list[Shot]) -> None:
    for scene in dict.fromkeys(scene for scene, _, _ in shots):
        page = SCENES[scene](stage)
        page.mouse.move(0, 0)
        for _, (width, height), path in (shot for shot in shots if shot[0] == scene):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("scrollTo(0, 0)")
            page.screenshot(path=path, quality=80)
            print(path)
        stage.close()
    if stage.faults:
        sys.exit("\n".join(stage.faults))


def main(folder: str | None = None, *scenes: str) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(f"sqlite:///{scratch}/games.db", "--public-url", f"http://{HOST}:8765") as server,
        chromium() as browser,
    ):
        if folder is None:
            shots = [
                (scene, size, ROOT / f"docs/images/{name}.jpg") for name, (scene, size) in README.items()
            ]
            take(Stage(browser, server, color_scheme="dark", device_scale_factor=1.25), shots)
            return
        for locale, scheme in (("en", "light"), ("nb", "dark")):
            shots = [
                (scene, size, Path(folder, f"{scene}-{locale}-{size[0]}.jpg"))
                for scene in scenes or SCENES
                for size in SIZES
            ]
            take(Stage(browser, server, locale=locale, color_scheme=scheme), shots)


if __name__ == "__main__":
    main(*sys.argv[1:])
