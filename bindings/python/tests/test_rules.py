"""The other games of the family."""

import pickle

import numpy as np
import pytest

import tictactoe_dfa as ttt


@pytest.mark.parametrize(
    ("rules", "result", "plies"),
    [
        (ttt.Rules(misere=True), "draw", None),
        (ttt.Rules(marks=3), "win", 13),
        (ttt.Rules(wrap=True), "win", 7),
        (ttt.Rules(4, maker_breaker=True), "loss", None),
        (ttt.Rules(sets=[[0, 1], [0, 3]]), "win", 3),
        (ttt.Rules("3x3x3"), "win", 7),
    ],
)
def test_each_game_has_its_value_and_survives_a_pickle(rules, result, plies):
    game = pickle.loads(pickle.dumps(ttt.Game(rules)))
    solution = ttt.solve(game)
    assert solution.result == result and plies in (None, solution.plies)
    assert pickle.loads(pickle.dumps(rules)) == rules


def test_rules_by_name_are_the_same_rules():
    assert ttt.Rules("three marks") == ttt.Rules(marks=3) != ttt.Rules()
    game = ttt.Game(board="xx./oo./...", rules={"misere": True}, moves=[2])
    assert game.result == pickle.loads(pickle.dumps(game)).result == "O"


def test_an_observation_counts_down_to_the_move_with_which_a_mark_goes():
    game = ttt.Game("three-marks", moves=[0, 1, 2, 4, 7, 6, 3])
    planes, mask = game.observe("o")
    assert (planes[..., 0] - planes[..., 1]).ravel().tolist() == [0, 1, -1, -3, 2, 0, 3, -2, 0]
    assert np.flatnonzero(mask).tolist() == [0, 5, 8]


def test_arrays_tables_and_grades_go_by_the_rules():
    data = ttt.dataset("misere")
    assert np.flatnonzero(data.values[0] == 0).tolist() == [4]
    np.testing.assert_equal(ttt.values(data.boards, rules="misere"), data.values)

    def best(boards, **rules):
        values = ttt.values(boards, **rules).astype(int)
        return np.where(values == ttt.NO_MOVE, -999, np.sign(values) * 100 - values).argmax(axis=1)

    assert ttt.grade(best, "misere", batched=True).verdict == "loses"
    assert ttt.grade(lambda boards: best(boards, rules="misere"), "misere", batched=True).verdict == "perfect"
    assert ttt.Table.generate("three-marks").verify()["o_first"] == "always_wins"
    assert ttt.Table.prove("3x3x3").verify()["o_first"] == "always_wins"


def test_what_cannot_be_is_refused():
    for make, cause in [
        (lambda: ttt.Rules(sets=[[0, 9]]), "9"),
        (lambda: ttt.Rules(marks=3, maker_breaker=True), "does not go with"),
        (lambda: ttt.Table.prove("misere"), "an extra mark can hurt"),
        (lambda: ttt.dataset("three-marks"), "which mark vanishes"),
    ]:
        with pytest.raises(ValueError, match=cause):
            make()


def test_renju_forbids_a_double_three_and_standard_wants_exactly_five():
    game = ttt.Game("renju", moves=[110, 0, 111, 2, 127, 4, 142, 210])
    assert game.forbidden() == [112] and 112 not in game.legal_moves()
    assert np.flatnonzero(game.observe("x")[1]).tolist() == game.legal_moves()
    assert pickle.loads(pickle.dumps(game)).forbidden() == [112]
    with pytest.raises(ValueError, match="H8 is forbidden"):
        game.play(112)
    six = [0, 18, 1, 20, 2, 22, 4, 24, 5, 26, 3]
    rules = [pickle.loads(pickle.dumps(ttt.Rules(9, rule=rule))) for rule in ["freestyle", "standard"]]
    assert [ttt.Game(each, moves=six).result for each in rules] == ["X", None]
