"""Spreads rollouts over a local Dask cluster, and checks that they have the bits of one process."""

import hashlib
import sys

import dask.config
import numpy as np
from distributed import Client, LocalCluster

import surefoot as sf


def make_start() -> sf.Crowd:
    """A crowd that is already under way on rough ground."""
    random = np.random.default_rng(0)
    world = sf.World()
    world.add(sf.HeightField(random.uniform(0, 0.4, (65, 65)), scale=(64, 1, 64)))
    positions = random.uniform((-10, 2, -10), (10, 2, 10), (100, 3))
    crowd = sf.Crowd(world, positions, sf.Settings.preset("platformer", move_speed=4))
    for _ in range(30):
        crowd.step()
    return crowd


def rollout(seed: int, start: sf.Crowd) -> str:
    """Plays at random from `start` for five seconds, and returns a digest of where that ends."""
    # Tasks on one worker share `start`, so each steps a crowd of its own in the same world.
    crowd = sf.Crowd(start.world, start.positions, start.settings)
    crowd.set_states(start.states)
    random = np.random.default_rng(seed)
    crowd.inputs["forward"] = 1
    for _ in range(300):
        crowd.inputs["yaw"] += random.uniform(-0.3, 0.3, len(crowd))
        crowd.inputs["jump"] = random.random(len(crowd)) < 0.02
        crowd.step()
    return hashlib.sha256(crowd.states.tobytes()).hexdigest()


def local_cluster() -> LocalCluster:
    """Two worker processes that only this machine can reach, with no dashboard."""
    # Even without a dashboard, Dask opens HTTP ports. These get no pages, and no fixed number.
    dask.config.set({"distributed.scheduler.http.routes": [], "distributed.worker.http.routes": []})
    return LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def main() -> int:
    start, seeds = make_start(), range(8)
    with local_cluster() as cluster, Client(cluster) as client:
        # The crowd and its world are pickled once for each worker.
        [shared] = client.scatter([start], broadcast=True)
        spread = client.gather(client.map(rollout, seeds, start=shared))

    same = spread == [rollout(seed, start) for seed in seeds]
    print(f"{len(set(spread))} different rollouts; the same bits as in one process: {same}")
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())
