"""Make docs/report.png again from the demo. Needs Playwright, and Chromium on PATH."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import whowrote
from whowrote.report.case import render_report
from whowrote.storage import RESOURCES, atomic_path

PICTURE = Path(__file__).parents[1] / "docs" / "report.png"
WIDTH, HEIGHT = 900, 1480


def main() -> None:
    html = render_report(whowrote.attribute(RESOURCES / "demo" / "known", RESOURCES / "demo" / "questioned"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.set_content(html)
        top = page.screenshot()
        page.evaluate("document.querySelector('#t4 figure').scrollIntoView(false); scrollBy(0, 10)")
        lower = page.screenshot()
    both = Image.new("RGB", (2 * WIDTH, HEIGHT))
    for place, shot in enumerate([top, lower]):
        both.paste(Image.open(io.BytesIO(shot)), (place * WIDTH, 0))
    with atomic_path(PICTURE) as draft:
        both.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(draft, optimize=True)
    print(f"{PICTURE.name}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
