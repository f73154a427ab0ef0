using System;

namespace Surefoot
{
    /// <summary>Triangles that you keep yourself, such as those of voxels.</summary>
    /// <remarks>It is called from all of a stepper's threads at once, and its answers must not change during a step.</remarks>
    public abstract unsafe class GeometrySource : NativeObject
    {
        private protected static readonly IntPtr OnCollect = Callback.AddressOf<Native.CollectFn>(RunCollect);

        protected GeometrySource() : this(IntPtr.Zero, IntPtr.Zero, IntPtr.Zero) { }

        private protected GeometrySource(IntPtr find, IntPtr describe, IntPtr refused)
        {
            Callbacks = new[] { new Callback(this) };
            Status status = find == IntPtr.Zero
                ? Native.sf_source_create(OnCollect, Callbacks[0].User, out IntPtr made)
                : Native.sf_source_create_with_shapes(OnCollect, find, describe, refused, Callbacks[0].User, out made);
            Adopt(status, made, Native.sf_source_destroy);
        }

        /// <summary>Gives one of its surfaces up to 256 materials; none removes them. A whole shape has the first.</summary>
        public void SetMaterials(SurfaceId id, ReadOnlySpan<SurfaceMaterial> materials)
        {
            using Call call = Call.Begin();
            call.End(Native.sf_source_set_materials(Handle, id, SurfaceMaterial.CopyAll(call, materials), (uint)materials.Length));
        }

        /// <summary>Gives at least all triangles that touch the region: for the same bits on every run, in the same order.</summary>
        protected abstract void Collect(in Region region, TriangleSink sink);

        [MonoPInvokeCallback(typeof(Native.CollectFn))]
        private static void RunCollect(void* user, Region* region, IntPtr sink)
        {
            try { Callback.TargetOf<GeometrySource>(user).Collect(*region, new TriangleSink(sink)); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }
    }

    /// <summary>Whole shapes that you keep yourself and that may move, such as those of your own physics world.</summary>
    /// <remarks>No shape may share its id with a surface of a world that is used beside it.</remarks>
    public abstract unsafe class ShapeSource : GeometrySource
    {
        private static readonly IntPtr OnFind = Callback.AddressOf<Native.FindFn>(RunFind);
        private static readonly IntPtr OnDescribe = Callback.AddressOf<Native.DescribeFn>(RunDescribe);
        private static readonly IntPtr OnRefused = Callback.AddressOf<Native.RefusedFn>(RunRefused);

        protected ShapeSource() : base(OnFind, OnDescribe, OnRefused) { }

        /// <summary>Override it to give loose triangles too.</summary>
        protected override void Collect(in Region region, TriangleSink sink) { }

        /// <summary>Names at least each shape that touches the region, or that its motion takes there within the region's Dt.</summary>
        protected abstract void Find(in Region region, SurfaceIdSink sink);

        /// <summary>Gives one shape as it is now, or nothing if the id names none.</summary>
        protected abstract void Describe(SurfaceId id, ShapeSink sink);

        /// <summary>Is told why a character's step is skipped. Unless you override it, the step throws.</summary>
        protected virtual void Refused(SurfaceId id, string message) => throw new InvalidOperationException($"Surface {id:D}: {message}");

        [MonoPInvokeCallback(typeof(Native.FindFn))]
        private static void RunFind(void* user, Region* region, IntPtr sink)
        {
            try { Callback.TargetOf<ShapeSource>(user).Find(*region, new SurfaceIdSink(sink)); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }

        [MonoPInvokeCallback(typeof(Native.DescribeFn))]
        private static void RunDescribe(void* user, SurfaceId id, IntPtr sink)
        {
            try { Callback.TargetOf<ShapeSource>(user).Describe(id, new ShapeSink(sink)); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }

        [MonoPInvokeCallback(typeof(Native.RefusedFn))]
        private static void RunRefused(void* user, SurfaceId id, byte* message)
        {
            try { Callback.TargetOf<ShapeSource>(user).Refused(id, Text.Read(message)); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }
    }

    public readonly unsafe ref struct TriangleSink
    {
        private readonly IntPtr sink;

        internal TriangleSink(IntPtr sink) => this.sink = sink;

        /// <summary>Three corners for each triangle, in the world's frame. <paramref name="id"/> is yours, and not 0.</summary>
        public void Add(ReadOnlySpan<Vec3> corners, SurfaceId id, byte material = 0)
        {
            if (corners.Length % 3 != 0)
                throw new ArgumentException($"Corners: must be three for each triangle, but are {corners.Length}", nameof(corners));
            fixed (Vec3* corner = corners) Native.sf_sink_add_triangles(sink, corner, (uint)corners.Length / 3, id, material).Check();
        }
    }

    public readonly ref struct SurfaceIdSink
    {
        private readonly IntPtr sink;

        internal SurfaceIdSink(IntPtr sink) => this.sink = sink;

        public void Add(SurfaceId id) => Native.sf_sink_name_surface(sink, id).Check();
    }

    public readonly unsafe ref struct ShapeSink
    {
        private readonly IntPtr sink;

        internal ShapeSink(IntPtr sink) => this.sink = sink;

        /// <summary>The surface is no sensor, and a fixed one has no motion.</summary>
        public void Set(Shape shape, SurfaceDef surface, SurfaceMotion? motion = null)
        {
            Surface raw = Errors.NotNull(surface, nameof(surface)).Raw;
            NativeMotion moving = motion?.Raw ?? default;
            Native.sf_sink_describe_surface(sink, Errors.NotNull(shape, nameof(shape)).Handle, &raw, motion != null ? &moving : null).Check();
        }
    }
}
