"""The package in PettingZoo, Gymnasium, OpenSpiel and Dask themselves."""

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
from pettingzoo.test import api_test, seed_test

import tictactoe_dfa as ttt
from tictactoe_dfa.dask import prove
from tictactoe_dfa.openspiel import Bot
from tictactoe_dfa.pettingzoo import env

ID = "tictactoe_dfa:TicTacToe-v0"


@pytest.mark.parametrize("board", [{}, {"size": "7x6", "win": 4}, {"size": "ultimate"}])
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
