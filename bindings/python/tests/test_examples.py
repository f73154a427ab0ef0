"""The examples, and the code of the manual's page."""

import contextlib
import re
import runpy
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from scenarios import SOURCE, write_room

EXAMPLES = Path(__file__).parents[1] / "examples"


def listening_hosts(process):
    found = set()
    for each in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess, psutil.AccessDenied):  # It has just ended.
            found |= {port.laddr.ip for port in each.net_connections() if port.status == "LISTEN"}
    return found


def test_dask_rollouts_stay_on_this_machine_and_have_the_bits_of_one_process():
    command, hosts = [sys.executable, EXAMPLES / "dask_rollouts.py"], set()
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as example:
        while example.poll() is None:
            hosts |= listening_hosts(example)
            time.sleep(0.1)
        said = example.stdout.read()
    assert said == "8 different rollouts; the same bits as in one process: True\n"
    assert hosts == {"127.0.0.1"}


def test_the_environment_keeps_to_gymnasiums_rules():
    example = runpy.run_path(str(EXAMPLES / "gymnasium_env.py"))

    def play(seed):
        envs, returns = RecordEpisodeStatistics(example["ReachTheGoal"](16)), []
        observations, _ = envs.reset(seed=seed)
        ended = np.zeros(16, bool)
        for _ in range(220):
            actions = example["head_for_the_goal"](observations)
            assert actions in envs.action_space
            observations, rewards, terminated, truncated, info = envs.step(actions)
            assert observations in envs.observation_space
            assert not rewards[ended].any()
            ended = terminated | truncated
            returns += info["episode"]["r"][ended].tolist() if ended.any() else []
        return returns

    assert play(1) == play(1) != play(2)
    assert np.median(play(1)) > 20


def test_heading_for_the_goal_mostly_reaches_it(capsys):
    runpy.run_path(str(EXAMPLES / "gymnasium_env.py"), run_name="__main__")
    goals, episodes = map(int, re.findall(r"\d+", capsys.readouterr().out))
    assert goals > 0.9 * episodes > 100


def test_the_page_starts_with_the_first_example_and_all_its_code_runs(tmp_path, monkeypatch):
    page = (SOURCE / "docs/bindings/python.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert (EXAMPLES / "walk.py").read_text().endswith(blocks[0])
    monkeypatch.chdir(tmp_path)
    write_room(tmp_path).rename("castle.obj")
    names = {"__name__": "page"}
    for block in blocks:
        exec(block, names)
