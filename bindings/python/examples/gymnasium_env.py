"""A Gymnasium vector environment, in which each character must cross a yard of pillars."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import surefoot as sf

Array = NDArray[Any]

YARD = 12.0  # From its centre to its edges, in metres.
SIGHT = 6.0
RAYS = 8
STEPS_IN_AN_ACTION = 4
MOST_ACTIONS = 200


class ReachTheGoal(VectorEnv[Array, Array, Array]):
    """An action is (right, forward, jump), each from -1 to 1; it jumps if the last is above 0.

    An observation is the way to the goal on X and Z, the velocity, and how far each ray sees. The
    reward is the metres gained, with 10 more at the goal and 10 less for falling off the yard.
    """

    def __init__(self, num_envs: int) -> None:
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_action_space = spaces.Box(-1, 1, (3,))
        self.single_observation_space = spaces.Box(-100, 100, (5 + RAYS,))
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

        self.world = sf.World()
        self.world.add(sf.Box((YARD, 0.5, YARD)), position=(0, -0.5, 0))
        pillar = sf.Cylinder(radius=0.6, half_height=1.5)
        for x in range(-8, 9, 4):
            for z in range(-4, 5, 4):
                self.world.add(pillar, position=(x, 1.5, z))
        # They share one world but are not solid, so no environment sees another.
        self.crowd = sf.Crowd(self.world, np.zeros((num_envs, 3)), sf.Settings(move_speed=4))

        angles = np.linspace(0, 2 * np.pi, RAYS, endpoint=False)
        around = np.stack([np.sin(angles), np.zeros(RAYS), -np.cos(angles)], axis=-1)
        self.rays = sf.make_rays(np.zeros((num_envs, 1, 3)), around, SIGHT)
        self.goals = np.zeros((num_envs, 2))
        self.ages = np.zeros(num_envs, np.int64)
        self.ended = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self.ended[:] = False
        self._restart(~self.ended)
        return self._observe(), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        inputs, before = self.crowd.inputs, self._distances()
        inputs["right"], inputs["forward"] = actions[:, 0], actions[:, 1]
        inputs["jump"] = actions[:, 2] > 0
        for _ in range(STEPS_IN_AN_ACTION):
            self.crowd.step()
        self.ages += 1

        after, playing = self._distances(), ~self.ended
        arrived, fell = after < 1, self.crowd.positions[:, 1] < -2
        rewards = np.where(playing, before - after + 10 * arrived - 10 * fell, 0)
        terminated = playing & (arrived | fell)
        truncated = playing & (self.ages >= MOST_ACTIONS)
        self._restart(self.ended)
        self.ended = terminated | truncated
        return self._observe(), rewards, terminated, truncated, {}

    def _restart(self, which: Array) -> None:
        count = int(which.sum())
        self.crowd.teleport(self.np_random.uniform((-8, 1, 8), (8, 1, 10), (count, 3)), which)
        self.goals[which] = self.np_random.uniform((-8, -10), (8, -8), (count, 2))
        self.ages[which] = 0

    def _distances(self) -> Array:
        distances: Array = np.linalg.norm(self.goals - self.crowd.positions[:, ::2], axis=1)
        return distances

    def _observe(self) -> Array:
        self.rays["origin"] = self.crowd.positions[:, None]
        hits = self.world.cast_rays(self.rays)
        sight = np.where(hits["found"], hits["distance"], SIGHT)
        parts = self.goals - self.crowd.positions[:, ::2], self.crowd.views()["velocity"], sight
        return np.concatenate(parts, axis=1, dtype=np.float32)


def head_for_the_goal(observations: Array) -> Array:
    x, z = observations[:, 0], observations[:, 1]
    return np.stack([x, -z, np.zeros_like(x)], axis=1).clip(-1, 1)


def main() -> None:
    envs = ReachTheGoal(64)
    observations, _ = envs.reset(seed=1)
    episodes = goals = 0
    for _ in range(400):
        observations, rewards, terminated, truncated, _ = envs.step(head_for_the_goal(observations))
        episodes += int((terminated | truncated).sum())
        goals += int((terminated & (rewards > 0)).sum())
    print(f"{goals} of {episodes} episodes reached the goal")


if __name__ == "__main__":
    main()
