"""Games, players, tables, values and grading, against a minimax of the test's own."""

import functools
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
import xml.dom.minidom
from pathlib import Path

import numpy as np
import pytest

import tictactoe_dfa as ttt

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(board, mark):
    return any(all(board[cell] == mark for cell in line) for line in LINES)


@functools.cache
def naive_values(board):
    def value(cell):
        after = tuple(-1 if index == cell else -mark for index, mark in enumerate(board))
        if has_line(after, -1):
            return 1
        replies = [v for v in naive_values(after) if v != ttt.NO_MOVE]
        best = max(replies, key=lambda v: v and np.sign(v) * (100 - abs(v)), default=0)
        return -best - np.sign(best)

    is_over = has_line(board, -1)
    return [ttt.NO_MOVE if is_over or board[cell] else value(cell) for cell in range(9)]


def perfect(board):
    return int(
        np.argmax([v if v == ttt.NO_MOVE else np.sign(v) for v in naive_values(tuple(board.flat))])
    )


def test_every_3x3_position_has_the_naive_values():
    boards, values = ttt.dataset(3)
    assert (boards.shape, len(np.unique(boards, axis=0))) == ((5478, 3, 3), 5478)
    assert values.tolist() == [naive_values(tuple(board.flat)) for board in boards]
    assert (ttt.values(boards) == values).all() and values.dtype == np.int8
    turned = boards.transpose(0, 2, 1).astype(float)
    assert (ttt.values(turned).reshape(-1, 3, 3).transpose(0, 2, 1).reshape(-1, 9) == values).all()


def test_classes_and_batches_match_the_census():
    boards, _ = ttt.dataset(3, unique=True)
    images = {np.rot90(b, k).tobytes() for a in boards for b in (a, a.T) for k in range(4)}
    assert (len(boards), len(images)) == (765, 5478)
    parts = list(ttt.batches("4x3", batch_size=50_000))
    assert [len(part.boards) for part in parts] == [50_000, 50_000, 11_973]
    assert (np.concatenate([part.values for part in parts]) == ttt.dataset("4x3").values).all()
    assert sum(int(part.boards.any(axis=(1, 2)).sum()) for part in ttt.batches(4)) == 9_722_011 - 1


def test_the_prover_agrees_with_the_solver_and_reaches_further():
    boards, values = next(ttt.batches("6x3", 4, batch_size=3_000_000))
    rows = np.random.default_rng(1).integers(len(boards), size=200)
    assert (ttt.values(boards[rows], win=4, threads=2) == values[rows]).all()
    assert ttt.values([ttt.Game(5, 4, moves=[12, 0, 11, 24]).board], win=4)[0, 13] == 3
    with pytest.raises(ValueError, match="row 0: the move to A1 is not proven"):
        ttt.values(np.zeros((1, 15, 15)), win=5, time=0.01)


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ([1, 1, 0, 0, 0, 0, 0, 0, 0], "row 1: the side to move"),
        ([2, 0, 0, 0, 0, 0, 0, 0, 0], r"row 1: 2(\.0)? is no mark"),
        ([1, 1, 1, -1, -1, -1, 0, 0, 0], "row 1: .*both sides have a line"),
        ([1, 1, 1, -1, -1, 0, -1, 0, 0], "row 1: .*moved after"),
    ],
)
@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.float32])
def test_an_impossible_board_is_named(row, why, dtype):
    with pytest.raises(ValueError, match=why):
        ttt.values(np.array([[0] * 9, row], dtype).reshape(2, 3, 3))


@pytest.mark.parametrize(
    ("call", "error", "why"),
    [
        (lambda: ttt.values(np.zeros((3, 3))), ValueError, r"give \[board\]"),
        (lambda: ttt.values(np.zeros((1, 2, 2))), ValueError, "from 3 to 100"),
        (lambda: ttt.values([[["x"] * 3] * 3]), TypeError, "numbers"),
        (lambda: ttt.values(np.full((1, 3, 3), 255, np.uint8)), ValueError, "255 is no mark"),
        (lambda: ttt.dataset(7), ValueError, "memory"),
        (lambda: ttt.dataset("ultimate"), ValueError, "use analyze"),
        (lambda: ttt.Game(moves=[4, 4]), ValueError, r"moves\[1\]: B2 is taken"),
        (lambda: ttt.Game().play(9), ValueError, "cells 0 to 8"),
        (lambda: ttt.Game(-3), ValueError, "size"),
        (lambda: ttt.Game("chess"), ValueError, "gomoku"),
        (lambda: ttt.Player("genius"), ValueError, "best"),
        (lambda: ttt.solve(ttt.Game(), time=-1), ValueError, "seconds"),
        (lambda: ttt.Player().choose(ttt.Game(moves=[0, 3, 1, 4, 2])), ValueError, "over"),
        (lambda: ttt.Table(b"junk"), ValueError, "not a table"),
        (lambda: ttt.Table.load("no such file"), FileNotFoundError, "no such file"),
        (lambda: ttt.Table.prove_part(0, 5, 4), ValueError, "parts 1 to"),
        (lambda: ttt.grade(lambda board: "a1"), TypeError, "not a cell"),
        (lambda: ttt.grade(lambda board: 9), ValueError, "off the board"),
        (lambda: ttt.grade(lambda b: b.reshape(-1, 9) * np.nan, batched=True), ValueError, "NaN"),
        (lambda: ttt.grade(lambda board: 1 / 0), ZeroDivisionError, "zero"),
        (lambda: ttt.grade(lambda boards: [0], batched=True), ValueError, "shape"),
    ],
)
def test_bad_arguments_name_their_cause(call, error, why):
    with pytest.raises(error, match=why):
        call()


@pytest.mark.parametrize("size", [3, "7x6", "gomoku", "ultimate", "strategic"])
def test_every_level_plays_every_game(size):
    game = ttt.Game(size)
    for level in ["random", "easy", "medium", "hard", "best", "skill:30"]:
        game.play(ttt.Player(level, nodes=200).choose(game))
        if game.result:
            game.undo()
    assert sorted(move.cell for move in ttt.analyze(game, nodes=500)) == game.legal_moves()
    assert pickle.loads(pickle.dumps(game)).board.tolist() == game.board.tolist()
    assert xml.dom.minidom.parseString(game._repr_svg_()).documentElement.tagName == "svg"


def test_analysis_and_claims():
    game = ttt.Game(board="o.x/.x./...")
    assert ttt.analyze(game)[0] == (6, "draw", None, None)
    assert ttt.solve(ttt.Game("6x5", 4))[:2] == ("win", 11)
    assert ttt.Player(nodes=1).claim(ttt.Game("gomoku")) == "always_wins"
    assert ttt.Player(nodes=1).claim(ttt.Game(7, 5), "o") == "never_loses"
    assert ttt.Player("hard").claim(game) is None


@pytest.mark.parametrize("make", [ttt.Table.generate, ttt.Table.prove])
def test_tables_are_made_saved_stepped_verified_and_drawn(make, tmp_path):
    table = make(3)
    table.save(tmp_path / "new" / "3.bin")
    assert ttt.Table.load(tmp_path / "new" / "3.bin") == table == pickle.loads(pickle.dumps(table))
    assert table.verify() == {"x_first": "never_loses", "o_first": "never_loses"}
    assert table.step(ttt.Game(moves=[0]))[1] == 4
    with pytest.raises(ValueError, match="has not followed"):
        table.step(ttt.Game(moves=[0, 1, 2]))
    assert table.export("json").startswith("{") and table.export("dot", "o").startswith("digraph")
    assert xml.dom.minidom.parseString(table._repr_svg_()).documentElement.tagName == "svg"


def test_policies_are_graded_exhaustively():
    def by_rules(board):
        free = np.flatnonzero(board == 0).tolist()
        for mark in (1, -1):
            for cell in free:
                if has_line([mark if i == cell else m for i, m in enumerate(board.flat)], mark):
                    return cell
        return next(cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if cell in free)

    grade = ttt.grade(by_rules)
    assert (grade.verdict, len(grade.counterexample)) == ("loses", 7)
    assert ttt.Game(first=grade.first, moves=grade.counterexample).result == "X"
    assert ttt.grade(perfect).verdict == "perfect"
    assert ttt.grade(lambda board: 0).verdict == "incomplete"
    assert (
        ttt.grade(lambda b: np.sign(ttt.values(b, win=4)), size="4x3", win=4, batched=True).verdict
        == "perfect"
    )


def play_one(player, game):
    return player.choose(game), ttt.solve(game).result


def test_workers_take_pickled_objects_even_after_a_fork():
    player, game = ttt.Player(nodes=1), ttt.Game(moves=[0])
    assert play_one(player, game) == (4, "draw")
    with multiprocessing.Pool(2) as pool:
        jobs = [(player, game), (player, ttt.Game("5x3", 3, moves=[7, 0, 6]))]
        assert [r[1] for r in pool.starmap_async(play_one, jobs).get(60)] == ["draw", "loss"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: ttt.solve(ttt.Game("ultimate")),
        lambda: ttt.Table.prove(8, 5),
        lambda: ttt.values(np.zeros((4, 8, 8)), win=5),
        lambda: ttt.Player(time=600).choose(ttt.Game("strategic")),
        lambda: ttt.Table.part_names("13x5", win=5),
    ],
)
def test_a_long_call_releases_the_gil_and_stops_on_ctrl_c(call):
    # The timer is Python, so it fires only if the call lets go of the GIL.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_the_example_learns():
    example = Path(__file__).parents[1] / "examples" / "q_learning.py"
    lines = subprocess.run([sys.executable, example], capture_output=True, text=True, check=True)
    first, *_, last = lines.stdout.splitlines()
    assert "loses" in first and "perfect" in last


def test_a_row_of_an_array_is_a_game():
    for board in ttt.dataset("4x3", win=3).boards[::997]:
        flat = ttt.Game("4x3", win=3, board=board.ravel().tolist())
        for game in (ttt.Game(board, win=3), ttt.Game(board=board, win=3), flat):
            assert (pickle.loads(pickle.dumps(game)).board == board).all()
    assert ttt.Game(board=[[-1, 0, 0], [0, 0, 0], [0, 0, 0]], first="o").to_move == "X"
    for odd in (np.full((3, 3), 0.5), np.ones((3, 3)), np.zeros((2, 3, 3)), np.zeros(9)):
        with pytest.raises(ValueError):
            ttt.Game(board=odd)


def test_an_unproven_move_can_be_marked():
    boards = np.zeros((1, 9, 9), np.int8)
    boards[0, 0, :4], boards[0, 8, 0:8:2] = 1, -1
    values = ttt.values(boards, win=5, time=0.0, unproven="mark")[0]
    assert (values[0], values[4], values[40]) == (ttt.NO_MOVE, 1, ttt.UNPROVEN)


def test_a_puzzles_answer_is_its_only_right_move():
    puzzles = ttt.puzzles(count=50, seed=1)
    assert len(puzzles) == 50
    for puzzle in puzzles:
        values = np.array(naive_values(tuple(puzzle.game.board.ravel().tolist())))
        least = 1 if puzzle.result == "win" else 0
        assert np.flatnonzero(values >= least).tolist() == [puzzle.answer]
        assert values[puzzle.answer] == (puzzle.plies or 0)


def test_a_policy_on_a_large_board_is_sampled():
    grade = ttt.grade(lambda board: int((board == 0).argmax()), 5, 4)
    assert (grade.verdict, grade.sampled) == ("loses", True)
    assert 0 < grade.score < 1
    assert ttt.Game(5, 4, grade.first, grade.counterexample).result == "X"


def test_findings_count_cells_as_the_counterexample_does():
    grade = ttt.grade(lambda board: int((board == 0).argmax()))
    assert grade.findings[0].startswith(f"loses {','.join(map(str, grade.counterexample))} with")


def test_a_board_that_was_set_up_keeps_its_side_to_move():
    for board in ["xx./.../...", [[-1, -1, 0], [0, 0, 0], [0, 0, 0]]]:
        game = pickle.loads(pickle.dumps(ttt.Game(board=board, to_move="o")))
        assert (game.to_move, str(game)[:3], ttt.Player().choose(game)) == ("O", "X X", 2)
