using System;

namespace Surefoot
{
    /// <summary>Remembers where a world's moving surfaces and characters stood, so that a shot is judged by what the shooter saw.</summary>
    public sealed unsafe class History : NativeObject
    {
        /// <summary>What moves more than <paramref name="teleportDistance"/> in one tick was never anywhere in between.</summary>
        public History(int ticks, double teleportDistance) =>
            Adopt(Native.sf_history_create(Errors.Count(ticks, nameof(ticks)), teleportDistance, out IntPtr made), made, Native.sf_history_destroy);

        /// <summary>The ticks that it holds.</summary>
        public (ulong Oldest, int Count) Ticks
        {
            get
            {
                ulong oldest;
                uint count;
                Native.sf_history_get_ticks(Handle, &oldest, &count).Check();
                return (oldest, (int)count);
            }
        }

        /// <summary>Notes each surface that is not fixed, and further shapes that are not in the world, each with an id of its own.</summary>
        public void Record(ulong tick, CollisionWorld world, ReadOnlySpan<(Shape Shape, SurfaceDef Surface)> extras = default)
        {
            using Call call = Call.Begin();
            IntPtr* shapes = call.Allocate<IntPtr>(extras.Length);
            Surface* surfaces = call.Allocate<Surface>(extras.Length);
            for (int i = 0; i < extras.Length; ++i)
            {
                shapes[i] = call.Hold(extras[i].Shape);
                surfaces[i] = Errors.NotNull(extras[i].Surface, nameof(extras)).Raw;
            }
            call.End(Native.sf_history_record(Handle, tick, Errors.NotNull(world, nameof(world)).Handle, shapes, surfaces, (uint)extras.Length));
        }

        /// <summary>The nearest hit on what stood there at that time, or on the world's fixed surfaces.</summary>
        public Hit? CastRay(CollisionWorld world, Ray ray, PastTime time, Query? query = null)
        {
            using Call call = Call.Begin();
            Hit hit;
            call.End(Native.sf_history_cast_ray(Handle, Errors.NotNull(world, nameof(world)).Handle, &ray, &time, Query.Copy(call, query), &hit));
            return hit.OrNull();
        }

        /// <summary>One hit for each surface, nearest first.</summary>
        public Hit[] CastRayAll(CollisionWorld world, Ray ray, PastTime time, Query? query = null)
        {
            using Call call = Call.Begin();
            var hits = new Listing<Hit>(call);
            Handle given = Errors.NotNull(world, nameof(world)).Handle;
            NativeQuery* filter = Query.Copy(call, query);
            while (hits.Grew(Native.sf_history_cast_ray_all(Handle, given, &ray, &time, filter, hits.Items, hits.Capacity, hits.Count))) { }
            return hits.ToArray();
        }
    }
}
