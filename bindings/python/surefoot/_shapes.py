"""Shapes, in metres and in their own frame. They never change, so worlds and threads share them."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c as c
from . import _values as values
from ._errors import refusal
from ._values import Vec3, Vector


class Shape:
    """The base of all shapes. Every size is greater than 0."""

    def __init__(
        self, arguments: tuple[Any, ...], create: Callable[..., int], *native: object
    ) -> None:
        self._arguments = arguments
        self._handle = c.Handle(create, c.lib.sf_shape_destroy, *native)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __repr__(self) -> str:
        parts = (
            f"<array {each.shape}>" if isinstance(each, np.ndarray) else repr(each)
            for each in self._arguments
        )
        return f"{type(self).__name__}({', '.join(parts)})"

    def triangulate(self, segments: int = 24) -> NDArray[np.float64]:
        """The corners of its surface, as (triangles, 3, 3). Round shapes get `segments` sides."""
        segments, count = values.whole("segments", segments, 3, 1024), ctypes.c_uint32()
        c.lib.sf_shape_triangulate(self._handle, segments, None, 0, ctypes.byref(count))
        corners = np.empty((count.value // 3, 3, 3))
        c.lib.sf_shape_triangulate(
            self._handle, segments, corners.ctypes.data, count, ctypes.byref(count)
        )
        return corners


def shape_handle(shape: Shape) -> c.Handle:
    return values.instance("shape", shape, Shape)._handle


class Sphere(Shape):
    """A ball around the origin."""

    def __init__(self, radius: float) -> None:
        radius = values.number("radius", radius)
        super().__init__((radius,), c.lib.sf_shape_create_sphere, radius)

    @property
    def radius(self) -> float:
        return float(self._arguments[0])


class Box(Shape):
    """It reaches `half_extents` from the origin, each way along each axis."""

    def __init__(self, half_extents: Vector) -> None:
        half = values.vec3("half_extents", half_extents)
        super().__init__((half,), c.lib.sf_shape_create_box, *half)

    @property
    def half_extents(self) -> Vec3:
        return values.vec3("half_extents", self._arguments[0])


class _AlongY(Shape):
    _CREATE: Callable[..., int]

    def __init__(self, radius: float, half_height: float) -> None:
        sizes = values.number("radius", radius), values.number("half_height", half_height)
        super().__init__(sizes, type(self)._CREATE, *sizes)

    @property
    def radius(self) -> float:
        return float(self._arguments[0])

    @property
    def half_height(self) -> float:
        return float(self._arguments[1])


class Capsule(_AlongY):
    """Along Y, and 2 * (half_height + radius) tall."""

    _CREATE = c.lib.sf_shape_create_capsule


class Cylinder(_AlongY):
    """Along Y."""

    _CREATE = c.lib.sf_shape_create_cylinder


class Cone(_AlongY):
    """Its base is at -half_height on Y, and its tip at +half_height."""

    _CREATE = c.lib.sf_shape_create_cone


class ConvexHull(Shape):
    """The smallest convex solid around 4 or more points, given as (n, 3)."""

    def __init__(self, points: ArrayLike) -> None:
        array = values.points("points", points)
        super().__init__((array,), c.lib.sf_shape_create_hull, array.ctypes.data, len(array))

    @property
    def points(self) -> NDArray[np.float64]:
        return values.read_only(self._arguments[0])


class Mesh(Shape):
    """Triangles that are solid from both sides. Each is three indices into `vertices`."""

    def __init__(self, vertices: ArrayLike, triangles: ArrayLike) -> None:
        corners = values.points("vertices", vertices)
        indices = values.index_array("triangles", triangles, np.uint32)
        if indices.size % 3 or (indices.ndim != 1 and indices.shape[1:] != (3,)):
            raise refusal("triangles", f"must have the shape (n, 3), but has {indices.shape}")
        native = corners.ctypes.data, len(corners), indices.ctypes.data, indices.size
        super().__init__((corners, indices.reshape(-1, 3)), c.lib.sf_shape_create_mesh, *native)

    @property
    def vertices(self) -> NDArray[np.float64]:
        return values.read_only(self._arguments[0])

    @property
    def triangles(self) -> NDArray[np.uint32]:
        return values.read_only(self._arguments[1])


class HeightField(Shape):
    """A grid `heights[z, x]`, centred on X and Z.

    `scale` is the whole extent on X, the factor on heights, and the whole extent on Z.
    """

    def __init__(self, heights: ArrayLike, scale: Vector) -> None:
        grid, size = values.float_array("heights", heights), values.vec3("scale", scale)
        if grid.ndim != 2:
            raise refusal("heights", f"must have two dimensions, but has {grid.ndim}")
        by_column = grid.ravel(order="F")
        native = by_column.ctypes.data, *grid.shape, c.vector("scale", size)
        super().__init__((grid, size), c.lib.sf_shape_create_height_field, *native)

    @property
    def heights(self) -> NDArray[np.float64]:
        return values.read_only(self._arguments[0])

    @property
    def scale(self) -> Vec3:
        return values.vec3("scale", self._arguments[1])
