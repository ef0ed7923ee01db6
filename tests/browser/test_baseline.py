"""The oldest browsers: the linter that keeps the page within their reach, and what older ones are told."""

import subprocess

import pytest
from playwright.sync_api import expect

from jackrow.server.pages import WEB
from tests.browser.stage import button
from tests.support import needs

ROOT = WEB.parents[2]
TOO_NEW = [
    ("css", "a { & b { top: 0 } }", "nesting needs Chromium 112 and iOS 16.5"),
    ("css", "a { .b { top: 0 } }", "nesting needs"),
    ("css", "a { @media print { top: 0 } }", "nesting needs"),
    ("css", "a { color: color-mix(in srgb, red, blue) }", "color-mix() needs Chromium 111 and iOS 16.2"),
    ("css", "a { height: 100dvh }", "dvh needs Chromium 108 and iOS 15.4"),
    ("css", "a { --size: min(1px, 7dvh) }", "dvh needs"),
    ("css", "@container (min-width: 1px) { a { top: 0 } }", "@container needs Chromium 105 and iOS 16"),
    ("css", "a { width: 1cqw }", "cqw needs"),
    ("css", "a:has(b) { top: 0 }", ":has needs Chromium 105 and iOS 15.4"),
    ("css", "@media (width >= 1px) { a { top: 0 } }", "a media range needs Chromium 104 and iOS 16.4"),
    ("css", "a:not(b, i) { top: 0 }", "a list in :not needs Chromium 88"),
    ("css", "a { inset: 0 }", "inset needs Chromium 87"),
    ("css", "a { appearance: none }", "appearance needs iOS 15.4"),
    ("css", "a { align-items: start }", "align-items:start needs Chromium 93"),
    ("js", "AbortSignal.timeout(1);", "timeout needs Chromium 103 and iOS 16"),
    ("js", "(list) => list.findLast(Boolean);", "findLast needs Chromium 97 and iOS 15.4"),
    ("js", "(list) => ({ at: list.at(-1)?.name });", "at needs Chromium 92 and iOS 15.4"),
    ("js", "structuredClone(1);", "structuredClone needs Chromium 98"),
    ("js", "(node) => node.replaceChildren();", "replaceChildren needs Chromium 86"),
    ("js", "navigator.wakeLock.request();", "wakeLock needs iOS"),
    ("js", "await 1;", "top-level await needs Chromium 89"),
    ("js", "/(?<=a)b/;", "a lookbehind needs iOS 16.4"),
]
FINE = [
    ("css", "@supports (height: 1dvh) { a { height: 1dvh } }"),
    ("css", "a { -webkit-appearance: none; appearance: none }"),
    ("js", "navigator.wakeLock?.request();"),
    ("js", 'if ("wakeLock" in navigator) navigator.wakeLock.request();'),
    ("js", "class Pile { take() {} }; new Pile().take();"),
    ("js", "async (scheduler) => await scheduler.slice(-1);"),
]


def lint(folder, samples):
    """The exit code, and what was said of each sample."""
    node = needs.program("node", how_to_get_it="install Node.js")
    if not (ROOT / "node_modules/@mdn").exists():
        needs.missing("MDN's compatibility data", "run `npm ci`")
    files = [folder / f"{number}.{kind}" for number, (kind, *_) in enumerate(samples)]
    for file, (_, source, *_) in zip(files, samples, strict=True):
        file.write_text(source)
    done = subprocess.run(
        [node, ROOT / "scripts/browser_baseline/check.js", folder], capture_output=True, text=True
    )
    lines = done.stderr.splitlines()
    return done.returncode, ["".join(line for line in lines if f"{file}:1:" in line) for file in files]


def test_the_linter_names_what_is_too_new(tmp_path):
    code, said = lint(tmp_path, TOO_NEW)
    assert code == 1
    for (_, source, complaint), words in zip(TOO_NEW, said, strict=True):
        assert complaint in words, source


def test_the_linter_allows_what_the_page_can_do_without(tmp_path):
    assert lint(tmp_path, FINE) == (0, [""] * len(FINE))


@pytest.mark.slow
@pytest.mark.parametrize("lacking", ["Promise.any", "window.BigInt64Array"], ids=["Chromium 84", "iOS 14"])
def test_an_older_browser_is_told_so_in_both_languages(stage, lacking):
    page = stage.device()
    page.add_init_script(f"delete {lacking}")
    page.goto("/t/BCFGHJ/tv", wait_until="networkidle")
    expect(page.get_by_role("heading")).to_contain_text(["too old", "for gammel"])
    expect(page.locator("#page")).to_be_empty()


@pytest.mark.slow
def test_sheets_work_where_there_are_no_dialogs(stage):
    """As before iOS 15.4."""
    page = stage.phone()
    page.add_init_script(
        "for (const name of ['showModal', 'close']) delete HTMLDialogElement.prototype[name]"
    )
    page.goto("/")
    sheet = page.get_by_role("dialog")
    for close in (
        lambda: button(page, "Close").tap(),
        lambda: page.keyboard.press("Escape"),
        lambda: page.touchscreen.tap(20, 20),
    ):
        button(page, "Settings").press("Enter")
        expect(sheet).to_be_in_viewport(ratio=1)
        expect(button(page, "Play a bot")).to_have_count(0)
        page.locator(".by-code input").focus()
        expect(sheet.get_by_role("heading", name="Settings")).to_be_focused()
        close()
        expect(sheet).to_be_hidden()
        expect(button(page, "Settings")).to_be_focused()
