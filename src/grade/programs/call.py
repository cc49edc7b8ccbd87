"""Evaluates an expression among a submission's names, for each board on stdin.

The arguments are the file and the expression. A board comes as `X../.O./... X`. A line of JSON
goes out once the file is loaded, and then for each board: {"answer": "1 2"} or {"error": [...]}.
"""

# It is here to run someone's code, and to report whatever that raises.
# ruff: noqa: S102, BLE001
import sys

# No file of the submission may stand in for a module that this script needs.
sys.path = [folder for folder in sys.path if folder]

import json
import numbers
import os
import traceback
import types
from typing import Any

LINES_KEPT = 12


def load(path: str) -> dict[str, Any]:
    """The file's names. It is imported, so what it does as a main program is not done."""
    name = os.path.splitext(os.path.basename(path))[0]
    module = types.ModuleType(name)
    module.__file__ = os.path.abspath(path)
    sys.modules.setdefault(name, module)
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), vars(module))
    return vars(module)


def as_text(value: Any) -> str:
    """Two numbers, one, or else whatever it is."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (tuple, list)) and all(isinstance(n, numbers.Real) for n in value):
        return " ".join(f"{number:g}" for number in value) if value else repr(value)
    return value if isinstance(value, str) else repr(value)


def last_lines(error: BaseException) -> list[str]:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != "<string>"]
    lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    text = "".join(lines).replace(os.getcwd() + os.sep, "")
    return [line[:300] for line in text.splitlines()[-LINES_KEPT:]]


def with_functions(error: BaseException, names: dict[str, Any]) -> str:
    """The error's last line. If the call names what the file lacks, it adds what the file has."""
    line, frames = last_lines(error)[-1], traceback.extract_tb(error.__traceback__)
    if not isinstance(error, NameError) or frames[-1].filename != "the call":
        return line
    functions = [name for name, value in names.items() if isinstance(value, types.FunctionType)]
    return f"{line}; the file has {', '.join(functions) or 'no function'}"[:300]


def main(path: str, expression: str) -> None:
    # The submission gets nothing to read, and what it prints goes nowhere.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nothing, stream)

    def say(**reply: object) -> None:
        print(json.dumps(reply), file=answers, flush=True)

    sys.argv = [path]
    sys.path.insert(0, os.getcwd())
    try:
        call, names = compile(expression.strip(), "the call", "eval"), load(path)
    except BaseException as error:
        return say(error=last_lines(error))
    say(answer="")
    for question in questions:
        rows, mark, *places = question.split()
        by_age = [tuple(map(int, place.split(","))) for place in places]
        board = [[None if cell == "." else cell for cell in row] for row in rows.split("/")]
        try:
            given = {**names, "board": board, "mark": mark, "by_age": by_age}
            say(answer=as_text(eval(call, given))[:300])
        except BaseException as error:
            say(error=last_lines(error)[:-1] + [with_functions(error, names)])


main(*sys.argv[1:])
