"""How many real games load, and give their recorded winner. Build with `cargo build --release` first.

    python3 benches/real_games.py FILE...

A file is a Gomocup game, whose name ends in its result as in `0_3_1_2.psq`, or PlayOK's games as text.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ENGINE = os.environ.get("ENGINE", str(Path(__file__).resolve().parent.parent / "target" / "release" / "engine"))


def playok_winner(game: str) -> str:
    """The two seats write in turn, and the first stone after the choice of sides is White's."""
    words = re.findall(r"--|white|black|[a-z]\d+", game[game.rindex("]") :])
    choice = next((turn for turn, word in enumerate(words) if word in ("white", "black")), 0)
    white = next((turn for turn, word in enumerate(words) if turn > choice and word[-1].isdigit()), 1)
    is_first_seat_black = white % 2 == 1
    if '"1/2-1/2"' in game:
        return "draw"
    return "X" if ('"1-0"' in game) == is_first_seat_black else "O"


def games(path: Path) -> Iterator[tuple[bytes, str]]:
    if path.suffix == ".psq":
        yield path.read_bytes(), ["draw", "X", "O"][int(path.stem[-1])]
    else:
        for game in re.findall(r"\[Event.*?(?=\[Event|\Z)", path.read_text(encoding="utf-8"), re.DOTALL):
            yield game.encode(), playok_winner(game)


def replayed(game: bytes, recorded: str) -> tuple[str, str]:
    """Its rule, and what came of it."""
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(game)
        run = subprocess.run([ENGINE, "replay", "--json", file.name], check=False, capture_output=True)
    if run.returncode:
        return "", "refused"
    start, *_, end = map(json.loads, run.stdout.splitlines())
    how = "on the board" if end.get("line") or "forbidden" in end.get("message", "") else "by the file's word"
    return start.get("rule", "freestyle"), f"as recorded, {how}" if end.get("result") == recorded else "otherwise"


if __name__ == "__main__":
    tally: Counter[tuple[str, str]] = Counter()
    for name in sys.argv[1:]:
        for text, winner in games(Path(name)):
            rule, outcome = replayed(text, winner)
            tally[rule, outcome] += 1
            if not outcome.startswith("as recorded"):
                print(f"{name}: {outcome}", file=sys.stderr)
    for (rule, outcome), count in sorted(tally.items()):
        print(f"{count:6} {rule} {outcome}")
