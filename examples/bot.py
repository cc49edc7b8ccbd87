"""A first bot: engine match --x 'exec:python3 bot.py' --o best"""
import random
import sys


def choose(free, mine, theirs):
    """Your strategy goes here. Cells are (x, y) from 0, with (0, 0) at the top left."""
    return (1, 1) if (1, 1) in free else random.choice(free)


width, height, mine, theirs = 0, 0, set(), set()
for line in sys.stdin:
    command, *words = line.upper().replace(",", " ").split() or ["INFO"]
    if command in ("START", "RECTSTART"):
        width, height, mine, theirs = int(words[0]), int(words[-1]), set(), set()
        print("OK", flush=True)
    elif command == "BOARD":  # a position follows, as lines of x,y,owner and then DONE
        mine, theirs = set(), set()
    elif command.isdigit():
        (mine if words[1] == "1" else theirs).add((int(command), int(words[0])))
    elif command in ("BEGIN", "TURN", "DONE"):
        if command == "TURN":
            theirs.add((int(words[0]), int(words[1])))
        cells = {(x, y) for x in range(width) for y in range(height)}
        x, y = choose(sorted(cells - mine - theirs), mine, theirs)
        mine.add((x, y))
        print(f"{x},{y}", flush=True)
    elif command == "END":
        break
    elif command != "INFO":
        print("UNKNOWN", flush=True)
