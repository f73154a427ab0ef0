using System;

namespace Surefoot
{
    public partial struct Hit
    {
        /// <summary>The <see cref="Triangle"/> of a shape that is not a mesh or a height field.</summary>
        public const uint NoTriangle = uint.MaxValue;

        internal readonly Hit? OrNull() => Found ? this : null;
    }

    public sealed unsafe partial class CollisionWorld
    {
        /// <summary>The nearest hit.</summary>
        public Hit? CastRay(Ray ray, Query? query = null)
        {
            using Call call = Call.Begin();
            Hit hit;
            call.End(Native.sf_cast_ray(Handle, &ray, Query.Copy(call, query), &hit));
            return hit.OrNull();
        }

        /// <summary>The first touch of a convex shape.</summary>
        public Hit? CastShape(Shape shape, Sweep sweep, Query? query = null)
        {
            using Call call = Call.Begin();
            Hit hit;
            call.End(Native.sf_cast_shape(Handle, Errors.NotNull(shape, nameof(shape)).Handle, &sweep, Query.Copy(call, query), &hit));
            return hit.OrNull();
        }

        /// <summary>One hit for each ray; see <see cref="Hit.Found"/>. There are no queries, one for all, or one for each.</summary>
        public void CastRays(ReadOnlySpan<Ray> rays, Span<Hit> hits, ReadOnlySpan<Query> queries = default, Executor? executor = null)
        {
            Errors.RequireLength(hits.Length, rays.Length, nameof(hits));
            using Call call = Call.Begin();
            fixed (Ray* ray = rays)
            fixed (Hit* hit = hits)
            {
                call.End(Native.sf_cast_rays(Handle, ray, (uint)rays.Length, Query.CopyAll(call, queries), (uint)queries.Length,
                    call.Use(executor), hit));
            }
        }

        /// <summary>One hit for each sweep; see <see cref="Hit.Found"/>. There are no queries, one for all, or one for each.</summary>
        public void CastShapes(Shape shape, ReadOnlySpan<Sweep> sweeps, Span<Hit> hits, ReadOnlySpan<Query> queries = default,
            Executor? executor = null)
        {
            Errors.RequireLength(hits.Length, sweeps.Length, nameof(hits));
            using Call call = Call.Begin();
            fixed (Sweep* sweep = sweeps)
            fixed (Hit* hit = hits)
            {
                call.End(Native.sf_cast_shapes(Handle, Errors.NotNull(shape, nameof(shape)).Handle, sweep, (uint)sweeps.Length,
                    Query.CopyAll(call, queries), (uint)queries.Length, call.Use(executor), hit));
            }
        }

        /// <summary>The hit on one surface, were it standing at <paramref name="pose"/>.</summary>
        public Hit? CastRayAtSurface(Ray ray, SurfaceId id, Pose pose)
        {
            Hit hit;
            Native.sf_cast_ray_at_surface(Handle, &ray, id, &pose, &hit).Check();
            return hit.OrNull();
        }

        /// <summary>One hit for each surface, nearest first.</summary>
        public Hit[] CastRayAll(Ray ray, Query? query = null)
        {
            using Call call = Call.Begin();
            var hits = new Listing<Hit>(call);
            while (hits.Grew(Native.sf_cast_ray_all(Handle, &ray, Query.Copy(call, query), hits.Items, hits.Capacity, hits.Count))) { }
            return hits.ToArray();
        }

        public Hit[] OverlapShape(Shape shape, Pose pose, Query? query = null)
        {
            using Call call = Call.Begin();
            var hits = new Listing<Hit>(call);
            Handle given = Errors.NotNull(shape, nameof(shape)).Handle;
            while (hits.Grew(Native.sf_overlap_shape(Handle, given, &pose, Query.Copy(call, query), hits.Items, hits.Capacity, hits.Count))) { }
            return hits.ToArray();
        }

        public Hit[] OverlapPoint(Vec3 point, Query? query = null)
        {
            using Call call = Call.Begin();
            var hits = new Listing<Hit>(call);
            while (hits.Grew(Native.sf_overlap_point(Handle, &point, Query.Copy(call, query), hits.Items, hits.Capacity, hits.Count))) { }
            return hits.ToArray();
        }

        /// <summary>The volume that the probe touches, with its current. Sensors owned by <paramref name="self"/> are ignored.</summary>
        public (SurfaceId Surface, Vec3 Current)? FindVolume(VolumeKind kind, Probe probe, uint groups = uint.MaxValue,
            uint mask = uint.MaxValue, ulong self = 0)
        {
            SurfaceId surface;
            Vec3 current;
            Native.sf_find_volume(Handle, (uint)kind, &probe, groups, mask, self, &surface, &current).Check();
            return surface == SurfaceId.None ? null : (surface, current);
        }

        /// <summary>The direction in which the gravity zone around the point pulls, or zero outside all zones.</summary>
        public Vec3 FindGravity(Vec3 point, uint groups = uint.MaxValue, uint mask = uint.MaxValue, ulong self = 0)
        {
            Vec3 direction;
            Native.sf_find_gravity(Handle, &point, groups, mask, self, &direction).Check();
            return direction;
        }
    }
}
