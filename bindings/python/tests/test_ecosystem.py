"""The package in PettingZoo, Gymnasium, OpenSpiel and Dask themselves."""

import copy
import itertools
import os
import pickle
import signal
import threading
import time

import gymnasium
import numpy as np
import pyspiel
import pytest
from distributed import Client, LocalCluster
from gymnasium.utils.env_checker import check_env
from pettingzoo.classic import tictactoe_v3
from pettingzoo.test import api_test, seed_test

import tictactoe_dfa as ttt
from tictactoe_dfa.dask import prove
from tictactoe_dfa.openspiel import Bot
from tictactoe_dfa.pettingzoo import env

ID = "tictactoe_dfa:TicTacToe-v0"


@pytest.mark.parametrize(
    "board",
    [{}, {"size": "7x6", "win": 4}, {"size": "ultimate"}, {"size": "3x3x3"}, {"rules": {"marks": 3}}],
)
def test_the_environments_pass_their_ecosystems_checks(board):
    api_test(env(**board), num_cycles=200)
    seed_test(lambda: env(**board))
    check_env(gymnasium.make(ID, nodes=100, **board).unwrapped)
    check_env(gymnasium.make(ID, opponent="random", side="o", **board).unwrapped)


def test_pettingzoo_rewards_a_win_and_punishes_an_illegal_move():
    for moves, rewards in [([0, 3, 1, 4, 2], [1, -1]), ([0, 0], [0, -1])]:
        game = env()
        for move in moves:
            game = pickle.loads(pickle.dumps(game))
            game.step(move)
        assert list(game.rewards.values()) == rewards and all(game.terminations.values())


def test_completing_a_line_is_punished_in_misere():
    game, single = env("misere"), gymnasium.make(ID, size="misere", opponent=None)
    single.reset()
    for move in [0, 3, 1, 4, 2]:
        game.step(move)
        reward = single.step(move)[1]
    assert (list(game.rewards.values()), reward) == ([-1, 1], -1)


def test_pettingzoo_steps_as_its_own_tic_tac_toe_does():
    rng = np.random.default_rng(0)
    for round_ in range(300):
        ours, theirs = env(), tictactoe_v3.env()
        ours.reset(), theirs.reset()
        for agent in theirs.agent_iter():
            assert (ours.agent_selection, ours.last()[1:]) == (agent, theirs.last()[1:])
            for seer in theirs.agents:
                np.testing.assert_equal(ours.observe(seer), theirs.observe(seer))
            seen, _, ended, cut, _ = theirs.last()
            allowed = np.flatnonzero(seen["action_mask"]) if round_ % 2 else range(9)
            action = None if ended or cut else rng.choice(allowed)
            ours.step(action), theirs.step(action)
        assert not ours.agents


def test_a_truncated_agent_steps_out():
    game = env()
    game.step(4)
    game.truncations = dict.fromkeys(game.agents, True)
    for _ in game.agent_iter():
        game.step(None)
    assert not game.agents


def test_both_environments_draw_a_picture():
    single = gymnasium.make(ID, size="4x3", opponent=None, render_mode="rgb_array")
    aec = env("4x3", render_mode="rgb_array")
    single.reset()
    for move in [3, 4]:
        single.step(move), aec.step(move)
    picture = single.render()
    assert picture.shape == (360, 480, 3) and (picture == aec.render()).all()
    reds, blues = (np.argwhere(picture[..., colour] < 60) // 120 for colour in (2, 0))
    assert np.unique(reds, axis=0).tolist() == [[0, 3]]
    assert np.unique(blues, axis=0).tolist() == [[1, 0]]


def play_on(game, steps):
    seen = []
    for _ in range(steps):
        planes, _, ended, _, _ = game.step(game.action_masks().argmax())
        seen.append(planes.tolist())
        if ended:
            with pytest.raises(gymnasium.error.ResetNeeded):
                game.step(0)
            game.reset()
    return seen


@pytest.mark.parametrize("opponent", ["random", "medium", "best"])
def test_a_copy_goes_on_as_the_original_does(opponent):
    game = gymnasium.make(ID, size=4, opponent=opponent, side="o")
    game.reset(seed=3)
    play_on(game, 2)
    assert play_on(copy.deepcopy(game), 30) == play_on(game, 30)


def test_the_native_vector_steps_as_gymnasiums_own_does():
    settings = {"opponent": "random", "render_mode": None, "max_episode_steps": 3}
    ours = gymnasium.make_vec(ID, 8, **settings)
    theirs = gymnasium.vector.SyncVectorEnv([lambda: gymnasium.make(ID, **settings)] * 8)
    rng = np.random.default_rng(0)
    for seed in [5, list(range(8, 0, -1))]:
        np.testing.assert_equal(ours.reset(seed=seed), theirs.reset(seed=seed))
        for step in range(40):
            actions = (ours.action_masks() * rng.uniform(1, 2, (8, 9))).argmax(axis=1)
            np.testing.assert_equal(ours.step(actions), theirs.step(actions))
            if step % 7 == 0:
                mask = np.arange(8) % 3 == step % 3
                planes = [games.reset(options={"reset_mask": mask})[0] for games in (ours, theirs)]
                np.testing.assert_equal(*planes)


def rewards_against(opponent, seed):
    games, rng = gymnasium.make_vec(ID, 64, opponent=opponent), np.random.default_rng(0)
    (_, info), ends = games.reset(seed=seed), []
    for _ in range(60):
        actions = (info["action_mask"] * rng.uniform(1, 2, (64, 9))).argmax(axis=1)
        _, rewards, ended, _, info = games.step(actions)
        ends += rewards[ended].tolist()
    return ends


def test_the_opponent_is_unbeatable_and_seeded():
    assert set(rewards_against("best", 1)) == {-1, 0}
    assert set(rewards_against("random", 1)) == {-1, 0, 1}
    assert rewards_against("best", 1) == rewards_against("best", 1) != rewards_against("best", 2)


@pytest.mark.parametrize(
    ("name", "settings", "least_wins"),
    [
        ("tic_tac_toe", {}, 6),
        ("mnk", {"m": 7, "n": 5, "k": 4}, 10),
        ("gomoku", {"size": 9}, 10),
        ("ultimate_tic_tac_toe", {}, 9),
    ],
)
def test_the_openspiel_bot_beats_a_random_one(name, settings, least_wins):
    game, returns = pyspiel.load_game(name, settings), []
    bot = pickle.loads(pickle.dumps(Bot(game, ttt.Player(nodes=1000))))
    for seed in range(10):
        side = seed % 2
        bots = [bot, pyspiel.make_uniform_random_bot(1 - side, seed)][:: -1 if side else 1]
        returns.append(pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[side])
    assert min(returns) >= 0 and sum(returns) >= least_wins


def test_the_openspiel_bot_reads_a_state_without_a_history():
    game = pyspiel.load_game("tic_tac_toe")
    state = game.new_initial_state({"board": list("xx..o...."), "current_player": "o"})
    assert not state.history() and Bot(game).step(state) == 2
    with pytest.raises(ValueError, match="dims"):
        Bot(pyspiel.load_game("gomoku", {"size": 3, "dims": 4, "connect": 3}))


@pytest.mark.parametrize(("dims", "wrap", "anti"), list(itertools.product([2, 3], [False, True], [False, True])))
def test_cubes_wrapping_and_misere_are_those_of_openspiel(dims, wrap, anti):
    theirs = pyspiel.load_game("gomoku", {"size": 4, "connect": 3, "dims": dims, "wrap": wrap, "anti": anti})
    rules, rng = ttt.Rules("x".join("4" * dims), 3, wrap=wrap, misere=anti), np.random.default_rng(0)
    bot = Bot(theirs, ttt.Player("easy", nodes=10))
    for _ in range(100):
        state, game = theirs.new_initial_state(), ttt.Game(rules, play_out=True)
        while not state.is_terminal():
            cell = bot.step(state) if rng.random() < 0.1 else rng.choice(state.legal_actions())
            state.apply_action(cell), game.play(cell)
        assert game.result == {1: "X", 0: "draw", -1: "O"}[state.returns()[0]]


def test_a_proof_survives_the_death_of_a_worker(tmp_path):
    settings = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "dashboard_address": None,
        "host": "127.0.0.1",
    }
    with LocalCluster(**settings) as cluster, Client(cluster) as client:
        victim, done_at_the_kill = min(client.run(os.getpid).values()), []

        def kill_once_under_way():
            while not list(tmp_path.glob("part-*")):
                time.sleep(0.01)
            os.kill(victim, signal.SIGKILL)
            done_at_the_kill.append(len(list(tmp_path.glob("part-*"))))

        threading.Thread(target=kill_once_under_way, daemon=True).start()
        table = prove(client, 7, 5, work=tmp_path)
        assert done_at_the_kill[0] < len(ttt.Table.part_names(7, 5))
        assert table.verify() == {"x_first": "never_loses", "o_first": "never_loses"}
        assert prove(client, 7, 5, work=tmp_path) == table
