import math

import numpy as np
import pytest
from pytest import approx
from scenarios import flat_world, hills

import surefoot as sf

DOWN = (0, -1, 0)


@pytest.mark.parametrize(
    ("shape", "top"),
    [
        (sf.Sphere(2), 2),
        (sf.Box((1, 3, 1)), 3),
        (sf.Capsule(1, 0.5), 1.5),
        (sf.Cylinder(1, 0.5), 0.5),
        (sf.Cone(1, 0.25), 0.25),
        (sf.ConvexHull([(-1, 1, -1), (1, 1, -1), (0, 1, 1), (0, 0, 0)]), 1),
        (sf.Mesh([(-1, 4, -1), (1, 4, -1), (0, 4, 1)], [(0, 1, 2)]), 4),
        (sf.HeightField(np.full((2, 3), 2), (4, 0.5, 4)), 1),
    ],
    ids=repr,
)
def test_each_shape_is_hit_at_its_top(shape, top):
    hit = sf.World([sf.Surface(shape, owner=7)]).cast_ray((0, 10, 0), DOWN)
    assert (hit.point[1], hit.owner) == (approx(top, abs=1e-3), 7)
    assert shape.triangulate()[..., 1].max() == approx(top)


def test_a_height_field_and_its_materials_are_indexed_by_z_and_x():
    world = sf.World()
    field = sf.HeightField([[0, 0, 0, 0], [1, 1, 1, 1], [2, 2, 2, 2]], (3, 1, 2))
    materials = [sf.Material(str(i)) for i in range(6)]
    ground = world.add(field, materials=materials, material_indices=[[0, 1, 2], [3, 4, 5]])
    hit = world.cast_ray((-1, 9, 0.5), DOWN)
    assert (hit.point[1], world.material(ground, hit.material).name) == (approx(1.5), "3")
    with pytest.raises(sf.InvalidValueError, match=r"material_indices: .*\(2, 3\)"):
        world.set_materials(ground, materials, [[0, 1], [2, 3], [4, 5]])


def test_an_array_of_rays_gives_what_single_rays_give():
    world = hills()
    origins = np.random.default_rng(0).uniform((-80, 9, -80), (80, 10, 80), (5, 40, 3))
    rays = sf.make_rays(origins, (0.3, -1, 0), 8)
    hits = world.cast_rays(rays)
    assert hits.shape == (5, 40)
    assert 0 < hits["found"].sum() < 200
    for origin, row in zip(origins.reshape(-1, 3), hits.ravel(), strict=True):
        expected = sf.Hit.from_row(row) if row["found"] else None
        assert world.cast_ray(origin, (0.3, -1, 0), 8) == expected
    assert world.cast_rays(rays, threads=2).tobytes() == hits.tobytes()
    assert world.cast_rays(rays.T[::3]).tobytes() == hits.T[::3].tobytes()
    assert world.cast_rays(rays[:0]).shape == (0, 40)


@pytest.mark.parametrize("shape", [(), (0,), (2, 3)])
def test_hits_have_the_shape_of_their_rays(shape):
    hits = flat_world().cast_rays(sf.make_rays(np.full((*shape, 3), 2.0), (0, -1, 0)))
    assert hits.shape == shape
    assert (hits["distance"] == 2).all()


def test_a_bad_ray_is_named():
    with pytest.raises(sf.InvalidValueError, match=r"rays\[1\]\.direction"):
        flat_world().cast_rays(sf.make_rays((0, 1, 0), [DOWN, (0, 0, 0)]))
    with pytest.raises(sf.InvalidValueError, match="do not broadcast"):
        sf.make_rays(np.zeros((2, 3)), np.ones((3, 3)))


def test_queries_choose_surfaces():
    world = sf.World()
    ids = [
        world.add(sf.Box((1, 0.1, 1)), (0, -i, 0), owner=100 + i, groups=1 << i) for i in range(20)
    ]
    sensor = world.add(sf.Sphere(0.5), (0, 2, 0), sensor=True)

    def first(**query):
        hits = world.cast_rays(sf.make_rays((0, 5, 0), DOWN), sf.Query(**query))
        assert hits["surface"] == world.cast_ray((0, 5, 0), DOWN, query=sf.Query(**query)).surface
        return hits["surface"]

    assert first() == ids[0]
    assert first(include_sensors=True) == sensor
    assert first(mask=8) == ids[3]
    assert first(ignore_owners=[100], ignore_surfaces=ids[1:2]) == ids[2]
    assert [hit.surface for hit in world.cast_ray_all((0, 5, 0), DOWN)] == ids
    assert [hit.surface for hit in world.overlap_point((0, -4, 0))] == [ids[4]]
    assert [hit.surface for hit in world.overlap_shape(sf.Sphere(1), (0, -0.5, 0))] == ids[:2]


def test_shapes_are_swept():
    world, rod = flat_world(), sf.Capsule(0.5, 2)
    lying = (0, 0, math.sqrt(0.5), math.sqrt(0.5))
    assert world.cast_shape(rod, (0, 5, 0), DOWN, rotation=lying).distance == approx(4.5, abs=1e-3)
    sweeps = sf.make_sweeps((0, 5, 0), DOWN, rotations=[(0, 0, 0, 1), lying])
    assert world.cast_shapes(rod, sweeps)["distance"] == approx([2.5, 4.5], abs=1e-3)


def test_a_world_is_a_mapping_of_its_surfaces():
    world, place = flat_world(), [1, 2, 3]
    ball = world.add(sf.Sphere(1), place, (0, 1, 0, 0), name="ball")
    place[0] = 99
    assert (list(world), world[ball].position, world[ball].name) == ([1, ball], (1, 2, 3), "ball")
    world.move(ball, (0, 9, 0))
    assert world[ball].rotation == (0, 1, 0, 0)
    assert world.bounds[1] == approx((50, 10, 50), abs=0.01)
    world.remove(ball)
    assert ball not in world
    with pytest.raises(KeyError):
        world.move(ball, (0, 0, 0))


def test_a_refused_surface_leaves_nothing():
    world = sf.World()
    with pytest.raises(sf.InvalidValueError, match="sensor"):
        world.add(sf.Sphere(1), volume=sf.Volume("water"))
    assert len(world) == 0
    assert world.cast_ray((0, 5, 0), DOWN) is None


@pytest.mark.parametrize(
    ("make", "error", "named"),
    [
        (lambda: sf.Sphere(0), sf.InvalidValueError, "radius"),
        (lambda: sf.Sphere("1"), TypeError, "radius"),
        (lambda: sf.Box((1, 1)), sf.InvalidValueError, "half_extents"),
        (lambda: sf.Mesh(np.eye(3), [(0, 1, -1)]), sf.InvalidValueError, "triangles"),
        (lambda: sf.Mesh(np.eye(3), [(0, 1, 2**32 + 2)]), sf.InvalidValueError, "triangles"),
        (lambda: sf.Mesh(np.eye(3), [(0, 1, 2.5)]), TypeError, "triangles"),
        (lambda: sf.Mesh(np.eye(3), [(0, 1, 2, 0)] * 3), sf.InvalidValueError, "triangles"),
        (lambda: sf.Mesh(np.eye(3), [(0, 1, 3)]), sf.InvalidValueError, "indices"),
        (lambda: sf.World().add(sf.Sphere(1), groups=-1), sf.InvalidValueError, "groups"),
        (lambda: sf.World().add(sf.Sphere(1), kind="static"), sf.InvalidValueError, "'fixed'"),
        (lambda: sf.Settings(air_jumps=2**32), sf.InvalidValueError, "air_jumps"),
        (lambda: sf.Settings(moveSpeed=2), TypeError, "moveSpeed"),
        (lambda: sf.Input(jump="no").to_row(), TypeError, "jump"),
        (lambda: sf.Crowd(sf.World(), [(0, math.inf, 0)]), sf.InvalidValueError, "positions"),
        (lambda: sf.Character(sf.World(), (0, 0, 0)).step(dt=0), sf.InvalidValueError, "dt"),
    ],
)
def test_refusals_name_the_argument(make, error, named):
    with pytest.raises(error, match=named):
        make()
