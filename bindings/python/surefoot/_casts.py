"""Rays, sweeps and overlaps: the half of a `World` that only reads it."""

import ctypes
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import _abi as abi
from . import _c as c
from . import _values as values
from ._errors import refusal
from ._fields import RAY, SWEEP, Hit
from ._locks import SharedLock
from ._record import unpack
from ._shapes import Shape, shape_handle
from ._state import buffer_for
from ._values import ALL_GROUPS, UNTURNED, Rows, Vector

_HIT = Hit.DTYPE
_START = ctypes.c_char * 0


@dataclass(frozen=True, kw_only=True)
class Query:
    """Which surfaces a cast may find. `groups` and `mask` are the cast's own."""

    groups: int = ALL_GROUPS
    mask: int = ALL_GROUPS
    include_sensors: bool = False
    ignore_owners: Sequence[int] = ()
    ignore_surfaces: Sequence[int] = ()


def _query_to_c(query: Query | None) -> "ctypes.Array[abi.sf_query] | None":
    if query is None:
        return None
    native = c.sized(
        abi.sf_query,
        groups=values.whole("groups", values.instance("query", query, Query).groups),
        mask=values.whole("mask", query.mask),
        include_sensors=values.flag("include_sensors", query.include_sensors),
    )
    for name in ("ignore_owner", "ignore_surface"):
        ids = [values.whole(f"{name}s", n, 0, values.MAX_U64) for n in getattr(query, f"{name}s")]
        # The struct keeps alive an array that is cast into it.
        setattr(
            native, f"{name}s", ctypes.cast((ctypes.c_uint64 * len(ids))(*ids), ctypes.c_void_p)
        )
        setattr(native, f"{name}_count", len(ids))
    return (abi.sf_query * 1)(native)


def _fill(dtype: np.dtype[np.void], **columns: tuple[ArrayLike, int]) -> Rows:
    """Broadcasts the columns, each with its width or 0, into rows that hold them in this order."""
    arrays = []
    for name, (column, width) in columns.items():
        array = values.float_array(name, column)
        if width and array.shape[-1:] != (width,):
            raise refusal(name, f"must have the shape (..., {width}), but has {array.shape}")
        arrays.append(array if width else array[..., None])
    try:
        shape = np.broadcast_shapes(*(each.shape[:-1] for each in arrays))
    except ValueError:
        shapes = ", ".join(str(each.shape[:-1]) for each in arrays)
        raise refusal(", ".join(columns), f"the counts {shapes} do not broadcast") from None
    parts = [np.broadcast_to(each, (*shape, each.shape[-1])) for each in arrays]
    return np.ascontiguousarray(np.concatenate(parts, axis=-1)).view(dtype).reshape(shape)


def make_rays(
    origins: ArrayLike, directions: ArrayLike, max_distance: ArrayLike = math.inf
) -> Rows:
    """An array of `RAY`, from arguments that broadcast together. Its fields can be rewritten."""
    return _fill(
        RAY, origins=(origins, 3), directions=(directions, 3), max_distance=(max_distance, 0)
    )


def make_sweeps(
    positions: ArrayLike,
    directions: ArrayLike,
    max_distance: ArrayLike = math.inf,
    rotations: ArrayLike = UNTURNED,
) -> Rows:
    """An array of `SWEEP`, from arguments that broadcast together."""
    return _fill(
        SWEEP,
        positions=(positions, 3),
        rotations=(rotations, 4),
        directions=(directions, 3),
        max_distance=(max_distance, 0),
    )


def _ray(origin: Vector, direction: Vector, max_distance: float) -> abi.sf_ray:
    reach = values.number("max_distance", max_distance)
    return abi.sf_ray(values.vec3("origin", origin), values.vec3("direction", direction), reach)


class Casts:
    """Directions may have any length but 0. Any number of threads may cast at once."""

    _handle: c.Handle
    _lock: SharedLock

    def cast_ray(
        self,
        origin: Vector,
        direction: Vector,
        max_distance: float = math.inf,
        query: Query | None = None,
    ) -> Hit | None:
        """The nearest hit."""
        ray = _ray(origin, direction, max_distance)
        return self._nearest(c.lib.sf_cast_ray, ctypes.byref(ray), _query_to_c(query))

    def cast_ray_all(
        self,
        origin: Vector,
        direction: Vector,
        max_distance: float = math.inf,
        query: Query | None = None,
    ) -> list[Hit]:
        """Where the ray first meets each surface, nearest first."""
        ray = _ray(origin, direction, max_distance)
        return self._list(c.lib.sf_cast_ray_all, ctypes.byref(ray), _query_to_c(query))

    def cast_rays(self, rays: Rows, query: Query | None = None, *, threads: int = 1) -> Rows:
        """The nearest hit of each ray from `make_rays`, as an array of `Hit.DTYPE`.

        Where `found` is false, all else is 0. `threads` of 0 is one for each processor.
        """
        return self._many(c.lib.sf_cast_rays, (), "rays", rays, RAY, query, threads)

    def cast_shape(
        self,
        shape: Shape,
        position: Vector,
        direction: Vector,
        max_distance: float = math.inf,
        query: Query | None = None,
        *,
        rotation: Vector = UNTURNED,
    ) -> Hit | None:
        """The first touch of a convex shape that does not turn on its way."""
        reach = values.number("max_distance", max_distance)
        sweep = abi.sf_sweep(c.pose(position, rotation), c.vector("direction", direction), reach)
        return self._nearest(
            c.lib.sf_cast_shape, shape_handle(shape), ctypes.byref(sweep), _query_to_c(query)
        )

    def cast_shapes(
        self, shape: Shape, sweeps: Rows, query: Query | None = None, *, threads: int = 1
    ) -> Rows:
        """As `cast_rays`, for a convex shape along each sweep from `make_sweeps`."""
        swept = (shape_handle(shape),)
        return self._many(c.lib.sf_cast_shapes, swept, "sweeps", sweeps, SWEEP, query, threads)

    def overlap_shape(
        self,
        shape: Shape,
        position: Vector,
        query: Query | None = None,
        *,
        rotation: Vector = UNTURNED,
    ) -> list[Hit]:
        """The surfaces that a convex shape touches."""
        pose = c.pose(position, rotation)
        return self._list(c.lib.sf_overlap_shape, shape_handle(shape), pose, _query_to_c(query))

    def overlap_point(self, point: Vector, query: Query | None = None) -> list[Hit]:
        """The solids that contain a point."""
        return self._list(c.lib.sf_overlap_point, c.vector("point", point), _query_to_c(query))

    def _nearest(self, cast: Callable[..., int], *arguments: object) -> Hit | None:
        raw = buffer_for(Hit)
        with self._lock.reading():
            cast(self._handle, *arguments, raw)
        hit = unpack(Hit, raw)
        return hit if hit.found else None

    def _list(self, find: Callable[..., int], *arguments: object) -> list[Hit]:
        count = ctypes.c_uint32(16)
        with self._lock.reading():
            while True:
                hits = np.empty(count.value, Hit.DTYPE)
                room = hits.ctypes.data, len(hits), ctypes.byref(count)
                if find(self._handle, *arguments, *room) == abi.SF_OK:
                    return [Hit.from_row(row) for row in hits[: count.value]]

    def _many(
        self,
        cast: Callable[..., int],
        shape: tuple[c.Handle, ...],
        name: str,
        casts: Rows,
        dtype: np.dtype[np.void],
        query: Query | None,
        threads: int,
    ) -> Rows:
        data = values.bytes_of(name, casts, dtype)
        native = None if query is None else _query_to_c(query)
        pool = None if type(threads) is int and threads == 1 else c.shared_pool(threads)
        # Of the copy, since another thread may have resized the array since.
        count = len(data) // dtype.itemsize
        # An array of NumPy's own takes a microsecond longer to make and to pass.
        hits = bytearray(count * _HIT.itemsize)
        start = _START.from_buffer(hits)
        with self._lock.reading():
            cast(self._handle, *shape, data, count, native, native is not None, pool, start)
        return np.ndarray(casts.shape, _HIT, hits)
