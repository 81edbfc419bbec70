"""Takes the manual's screenshots from the running app: `make pictures`."""

from pathlib import Path

from PIL import Image

from benchmarks.harness import Server, chromium

FOLDER = Path(__file__).parent / "pictures"
PICTURES = {
    "knn": "/",
    "working": "/?sample=four-points&panel=working",
    "choose-k": "/?sample=moons&noise=0.6&k=15&panel=choose-k&shading=share&mark_errors=true",
    "slice": "/?sample=penguins",
    "curve": "/?sample=wave&size=60",
    "rings": "/?sample=weather",
    "id3": "/id3",
    "step": "/id3?sample=restaurant&step=2",
    "compare": "/compare?sample=checkerboard&rotation=30",
}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with Server() as server, chromium() as browser:
        for name, path in PICTURES.items():
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.url + path)
            page.locator("[data-points], .tree[data-testid]").first.wait_for()
            page.wait_for_timeout(1500)
            page.screenshot(path=(file := FOLDER / f"{name}.png"))
            Image.open(file).convert("RGB").quantize(dither=Image.Dither.NONE).save(
                file, optimize=True
            )
            page.close()


if __name__ == "__main__":
    main()
