#!/usr/bin/env python3
"""Times `coverstock build` beside Typst and ReportLab on one card design, and at scale.

    pip install -r benches/requirements.txt
    python3 benches/build.py target/release/coverstock [peers] [painted] [shadows] [stacks] [games] [scale] [photos]

`peers painted` is the comparison with other tools, and takes about five minutes. Every figure is for a whole process, and every PDF is checked with poppler for all of its cards.
"""

import csv
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops

HERE = Path(__file__).resolve().parent
FONTS = HERE.parent / "templates" / "fonts"
PICTURES = 20
RUNS = 5
WORDS = (
    "ally attack banish block bury cast charge coin counter creature curse damage defend equip exhaust fortify gather "
    "guard harvest heal hero hunt land maximum mill opponent pay prevent random ready relic rival search spell steal "
    "summon tap token top trade tribute unit wound a an and any by for from if may of one or that the to two when you"
).split()


@dataclass
class Result:
    seconds: float
    mebibytes: float
    megabytes: float


def words(rng: random.Random, least: int, most: int) -> str:
    return " ".join(rng.choice(WORDS) for _ in range(rng.randint(least, most))).capitalize() + "."


def texture(rng: random.Random, size: tuple[int, int], grain: int) -> Image.Image:
    small = (size[0] // grain, size[1] // grain)
    return Image.frombytes("RGB", small, rng.randbytes(small[0] * small[1] * 3)).resize(size)


def make_workload(folder: Path, cards: int, pictures: int = PICTURES, ending: str = "jpg") -> None:
    """Writes distinct cards, and the design for them in all three tools."""
    rng = random.Random(7)
    shutil.copytree(HERE / "workload", folder)
    (folder / "art").mkdir()
    (folder / "fonts").mkdir()
    for style in ("Regular", "Bold", "Italic"):
        shutil.copy(FONTS / f"OpenSans-{style}.ttf", folder / "fonts")
    for number in range(PICTURES):
        texture(rng, (600, 400), 10).save(folder / f"art/{number}.jpg", quality=80)
    with open(folder / "cards.csv", "w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["name", "cost", "art", "text", "flavour"])
        for number in range(cards):
            name = f"{rng.choice(WORDS).capitalize()} N{number:06}"
            table.writerow(
                [name, rng.randrange(6), f"art/{number % pictures}.{ending}", words(rng, 15, 45), words(rng, 3, 7)]
            )


def paint(folder: Path, numbers: range) -> None:
    """Writes a 1500 x 1000 PNG for each card, as illustrators deliver them. Every other one has an alpha channel."""
    size = (1500, 1000)
    grain = texture(random.Random(2), size, 2)
    vignette = Image.radial_gradient("L").resize(size).point(lambda level: min(255, 4 * (255 - level)))

    def save(number: int) -> None:
        picture = Image.blend(texture(random.Random(number), size, 125), grain, 0.06)
        if number % 2:
            picture.putalpha(vignette)
        picture.save(folder / f"{number}.png", compress_level=3)

    with ThreadPoolExecutor() as pool:
        list(pool.map(save, numbers))


def run_once(command: list[str], folder: Path) -> tuple[float, float]:
    """Wall seconds and peak MiB. GNU time reports the peak, as a child of Python would start from Python's."""
    # What an earlier command left in the system's cache must not be written out on this one's time.
    os.sync()
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], cwd=folder, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return seconds, int(done.stderr.split()[-1]) / 1024


def measure(commands: dict[str, list[str]], folder: Path, runs: int = RUNS) -> dict[str, Result]:
    """Medians. The commands take turns, so that a busy moment falls on all of them. Each writes NAME.pdf."""
    rounds = [{name: run_once(command, folder) for name, command in commands.items()} for _ in range(runs)]
    return {
        name: Result(
            statistics.median(one[name][0] for one in rounds),
            statistics.median(one[name][1] for one in rounds),
            (folder / f"{name}.pdf").stat().st_size / 1e6,
        )
        for name in commands
    }


def check_cards(pdf: Path, cards: int) -> None:
    text = subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, text=True, check=True).stdout
    found, pages = len(set(re.findall(r"N\d{6}", text))), text.count("\f")
    if (found, pages) != (cards, -(-cards // 9) * 2):
        sys.exit(f"{pdf.name} has {found} of {cards} cards, on {pages} pages")


def show(label: str, result: Result) -> None:
    print(f"{label:<32}{result.seconds:8.3f} s {result.mebibytes:7.0f} MiB {result.megabytes:8.2f} MB", flush=True)


def ours(binary: str, *arguments: str) -> dict[str, list[str]]:
    return {"coverstock": [binary, "build", *arguments, "-o", "coverstock.pdf"]}


def compare(binary: str, folder: Path, cards: int, runs: int = RUNS) -> None:
    typst = "import typst; typst.compile('cards.typ', 'typst.pdf', font_paths=['fonts'], ignore_system_fonts=True)"
    others = {"typst": [sys.executable, "-c", typst], "reportlab": [sys.executable, "cards.py"]}
    results = measure(ours(binary) | others, folder, runs)
    for name, result in results.items():
        check_cards(folder / f"{name}.pdf", cards)
        show(f"{cards} cards, {name}", result)
    time_share = results["coverstock"].seconds / min(results[name].seconds for name in others)
    size_share = results["coverstock"].megabytes / min(results[name].megabytes for name in others)
    print(f"  {time_share:.2f} of the faster peer's time, {size_share:.2f} of the smaller peer's size")


def peers(binary: str, scratch: Path) -> None:
    for cards in (1_000, 10_000):
        folder = scratch / f"peers-{cards}"
        make_workload(folder, cards)
        compare(binary, folder, cards)


def check_lossless(folder: Path) -> None:
    """Holds the first two pictures in our PDF, and the second one's mask, to their files."""
    subprocess.run(["pdfimages", "-l", "1", "coverstock.pdf", "found"], cwd=folder, check=True)
    first, second = (Image.open(folder / f"art/{number}.png") for number in range(2))
    for number, given in enumerate([first, second, second.getchannel("A")]):
        found = Image.open(next(folder.glob(f"found-{number:03}.*")))
        if ImageChops.difference(found.convert("RGB"), given.convert("RGB")).getbbox():
            sys.exit(f"picture {number} of the PDF differs from its file")


def painted(binary: str, scratch: Path) -> None:
    paintings = scratch / "paintings"
    paintings.mkdir()
    paint(paintings, range(300))
    # The peers need minutes for 300, so that is run once.
    for cards, runs in ((60, 3), (300, 1)):
        folder = scratch / f"painted-{cards}"
        make_workload(folder, cards, pictures=cards, ending="png")
        for number in range(cards):
            os.link(paintings / f"{number}.png", folder / f"art/{number}.png")
        compare(binary, folder, cards, runs)
        check_lossless(folder)
        for pdf in folder.glob("*.pdf"):
            pdf.unlink()
    for command in ("check", "add --name Extra --art art/0.png", "printed", "box", "export site"):
        seconds, mebibytes = run_once([binary, *command.split()], folder)
        print(f"{command.split(' --')[0]:<32}{seconds:8.3f} s {mebibytes:7.0f} MiB", flush=True)
    for flags in ("--jpeg 85 --max-dpi 300", "--pdf x-1a --max-dpi 300"):
        show(flags, measure(ours(binary, *flags.split()), folder, runs=1)["coverstock"])


def shadows(binary: str, scratch: Path) -> None:
    cards, folder = 1_000, scratch / "shadows"
    make_workload(folder, cards)
    plain = measure(ours(binary), folder)["coverstock"]
    front = (folder / "front.svg").read_text()
    for label, text in (("name", '<text x="14"'), ("rules", '<text data-box="10 140 160 82"')):
        (folder / "front.svg").write_text(front.replace(text, f'{text} style="text-shadow: .5px .5px 1px #000"'))
        result = measure(ours(binary), folder, runs=3)["coverstock"]
        show(f"{cards} cards, shadowed {label}", result)
        print(f"  a shadow adds {(result.seconds - plain.seconds) * 1000 / cards:.2f} ms a card")


def stacks(binary: str, scratch: Path) -> None:
    cards, folder = 1_000, scratch / "stacks"
    make_workload(folder, cards)
    decks = {"fixed": "deck.yaml", "stacks": "stacks.yaml"}
    results = measure({name: [binary, "build", deck, "-o", f"{name}.pdf"] for name, deck in decks.items()}, folder)
    for name, result in results.items():
        check_cards(folder / f"{name}.pdf", cards)
        show(f"{cards} cards, {name}", result)
    print(f"  stacks take {results['stacks'].seconds / results['fixed'].seconds:.2f} times as long")


def games(binary: str, scratch: Path) -> None:
    for deck in sorted(path.name for path in (HERE.parent / "decks").iterdir()):
        show(deck, measure(ours(binary, deck), scratch)["coverstock"])


def scale(binary: str, scratch: Path) -> None:
    results = []
    for cards in (10_000, 100_000):
        folder = scratch / f"scale-{cards}"
        make_workload(folder, cards)
        results.append(measure(ours(binary), folder, runs=3)["coverstock"])
        check_cards(folder / "coverstock.pdf", cards)
        show(f"{cards} cards", results[-1])
    small, large = results
    print(
        f"  time grows {large.seconds / small.seconds:.1f} times, memory {large.mebibytes / small.mebibytes:.1f} times"
    )


def photos(binary: str, scratch: Path) -> None:
    cards, folder = 300, scratch / "photos"
    make_workload(folder, cards, pictures=cards)
    photo = texture(random.Random(3), (4000, 3000), 5)
    for number in range(cards):
        photo.paste((number % 256, number // 256 * 200, 0), (1800, 1300, 2200, 1700))
        photo.save(folder / f"art/{number}.jpg", quality=85)
    total = sum(path.stat().st_size for path in (folder / "art").iterdir())
    result = measure(ours(binary, "--max-dpi", "300"), folder, runs=1)["coverstock"]
    check_cards(folder / "coverstock.pdf", cards)
    show(f"{cards} photos, {total / 1e9:.1f} GB", result)


def main() -> None:
    parts: dict[str, Callable[[str, Path], None]] = {
        "peers": peers,
        "painted": painted,
        "shadows": shadows,
        "stacks": stacks,
        "games": games,
        "scale": scale,
        "photos": photos,
    }
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(parts):
        sys.exit(__doc__)
    print(f"{os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[2:] or parts:
            parts[name](str(Path(sys.argv[1]).resolve()), Path(scratch))


if __name__ == "__main__":
    main()
