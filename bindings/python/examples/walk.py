"""A character walks up a step."""

import surefoot as sf

world = sf.World()
world.add(sf.Box((20, 0.5, 20)), position=(0, -0.5, 0))  # The floor.
world.add(sf.Box((2, 0.1, 4)), position=(0, 0.1, -6))  # A step, 0.2 m high.

hero = sf.Character(world, position=(0, 1, 0), settings=sf.Settings(move_speed=4))
for _ in range(60):
    hero.step(sf.Input(forward=1), dt=1 / 60)

x, y, z = hero.position
print(f"at ({x:.2f}, {y:.2f}, {z:.2f}), grounded: {hero.grounded}")
