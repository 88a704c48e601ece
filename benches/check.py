"""Times `check` and the deck-building commands on a generated pool of 20,000 cards.

Usage: python3 benches/check.py target/release/coverstock
"""

import argparse
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

CARDS = 20_000
LEADERS = 200
LISTS = 1_000
FACTIONS = ["amber", "cobalt", "ivory", "jade", "onyx", "ruby"]
SYLLABLES = "an bel cor dra eth fen gal hol ith jor kel lum mor nix oth pyr quen ros sil tor".split()

DECK = """\
cards: cards.csv
fields: {traits: list, cost: integer, price: integer}
formats:
  standard:
    zones:
      leader: {where: type == "Leader"}
      main: {where: type != "Leader"}
      sideboard: {}
    rules:
      - {name: One leader, zone: leader, exactly: 1}
      - {name: Deck size, min: 'leader[0].deck_size'}
      - {name: Sideboard, zone: sideboard, max: 15}
      - {name: Copies, zone: [main, sideboard], per: name, where: '"Basic" not in traits', max: 3}
      - {name: Budget, where: 'faction != leader[0].faction', sum: price, max: 15}
      - {name: Factions, distinct: faction, max: 3}
      - {name: Allies, where: type == "Ally", min: main | length // 5}
      - {name: Cost, require: 'cost <= 7 or faction in leader | values("faction")'}
"""


def make_pool(folder: Path, rng: random.Random) -> dict[tuple[str, str], list[str]]:
    """Writes the deck, and gives the names of its cards by faction and type."""
    names: dict[str, None] = {}
    while len(names) < CARDS:
        names[" ".join("".join(rng.choices(SYLLABLES, k=k)).title() for k in (2, 3))] = None
    pool: dict[tuple[str, str], list[str]] = {}
    rows = ["name,type,faction,cost,price,traits,deck_size,text"]
    for number, name in enumerate(names):
        kind = "Leader" if number < LEADERS else rng.choice(["Ally", "Event", "Relic"])
        faction = rng.choice(FACTIONS)
        size = rng.choice(["50", "55", "60"]) if kind == "Leader" else ""
        traits = "; ".join(rng.sample(["Beast", "Spell", "Machine", "Noble"], 2))
        text = f"Draw {rng.randint(1, 3)} cards and then gain {rng.randint(1, 9)} coins."
        rows.append(f"{name},{kind},{faction},{rng.randint(0, 9)},{rng.randint(1, 5)},{traits},{size},{text}")
        pool.setdefault((faction, kind), []).append(name)
    (folder / "deck.yaml").write_text(DECK, encoding="utf-8")
    (folder / "cards.csv").write_text("\n".join(rows) + "\n", encoding="utf-8")
    return pool


def legal_list(pool: dict[tuple[str, str], list[str]], rng: random.Random) -> list[str]:
    faction = rng.choice(FACTIONS)
    main = rng.sample(pool[faction, "Ally"], 10) + rng.sample(pool[faction, "Event"], 14)
    return [
        f"1 {rng.choice(pool[faction, 'Leader'])}",
        *(f"{2 + number % 2} {name}" for number, name in enumerate(main)),
        "Sideboard:",
        *(f"3 {name}" for name in rng.sample(pool[faction, "Relic"], 5)),
    ]


def write_lists(folder: Path, pool: dict[tuple[str, str], list[str]], rng: random.Random) -> None:
    """Writes legal lists, the same lists with a slip in one name, and one list that breaks several rules."""
    for name in ("legal", "misspelt"):
        (folder / name).mkdir()
    for number in range(LISTS):
        lines = legal_list(pool, rng)
        (folder / f"legal/{number:04}.txt").write_text("\n".join(lines), encoding="utf-8")
        lines[1] += "e"
        (folder / f"misspelt/{number:04}.txt").write_text("\n".join(lines), encoding="utf-8")
    strangers = [f"4 {rng.choice(pool[faction, 'Relic'])}" for faction in FACTIONS[:4]]
    (folder / "broken.txt").write_text("\n".join(strangers + legal_list(pool, rng)), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--runs", type=int, default=5, help="runs of each command; the median is shown")
    args = parser.parse_args()
    # Each case has its arguments, its exit status, and something that its output must say.
    cases: list[tuple[str, str, int, str]] = [
        ("check 1 list", "check --decklist legal/0000.txt", 0, "is legal"),
        (f"check {LISTS:,} lists", "check --decklist legal", 0, f"{LISTS} of {LISTS} lists legal"),
        (f"check {LISTS:,} lists, each with a slip", "check --decklist misspelt --json", 1, "did you mean"),
        ("fix a list that breaks several rules", "decklist fix . broken.txt", 0, "changes, proved"),
        ("make a random list", "decklist new . random.txt --random --seed 1", 0, "is legal"),
        ("odds over the whole pool", "odds . --draw 60 --where cost<2 --where price>4 --turns 10", 0, "%"),
    ]
    with tempfile.TemporaryDirectory() as name:
        folder, rng = Path(name), random.Random(1)
        write_lists(folder, make_pool(folder, rng), rng)
        print(f"{CARDS:,} cards; median of {args.runs} runs, from process start")
        for label, command, status, expected in cases:
            times: list[float] = []
            for _ in range(args.runs):
                (folder / "random.txt").unlink(missing_ok=True)
                began = time.perf_counter()
                run = subprocess.run(
                    [args.binary.resolve(), *command.split()], cwd=folder, capture_output=True, encoding="utf-8"
                )
                times.append(time.perf_counter() - began)
                if run.returncode != status or expected not in run.stdout:
                    raise SystemExit(f"{label}: unexpected result\n{run.stdout[-2000:]}{run.stderr[-2000:]}")
            print(f"{label:<40}{statistics.median(times):7.3f} s")


if __name__ == "__main__":
    main()
