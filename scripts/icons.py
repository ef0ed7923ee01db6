"""Draws the home screen's icons and a link's preview again, from icon.svg and the start page.

python scripts/icons.py
"""

import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.browser.stage import Stage, chromium  # noqa: E402
from tests.support.server import Server  # noqa: E402

ART = ROOT / "src/jackrow/web/art"
ICONS = {
    "icon-192": (192, ""),
    "icon-512": (512, ""),
    # For devices that cut their own shape out of it, which may be a circle of four fifths its width.
    "icon-full": (512, "body { background: #143f42 } svg { transform: translateX(1.5%) scale(0.8) }"),
    # Android's status bar uses only its outline.
    "badge": (96, "rect { display: none }"),
}
PREVIEW = """
    .top-bar, .ways, footer, .hero > p { display: none }
    .hero { position: fixed; inset: 0; display: grid; place-content: center; zoom: 1.5 }
"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(f"sqlite:///{scratch}/games.db") as server,
        chromium() as browser,
    ):
        stage = Stage(browser, server, bypass_csp=True)
        for name, (size, style) in ICONS.items():
            page = stage.device(size=(size, size))
            icon = (ART / "icon.svg").read_text(encoding="utf-8")
            page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }} {style}</style>{icon}")
            page.screenshot(path=ART / f"{name}.png", omit_background=True)
        page = stage.device("/", (1200, 630), color_scheme="dark")
        page.locator(".hero").wait_for()
        page.add_style_tag(content=PREVIEW)
        page.screenshot(path=ART / "preview.jpg", quality=80)


if __name__ == "__main__":
    main()
