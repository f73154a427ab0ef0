using System;

namespace Surefoot
{
    /// <summary>The surfaces that characters walk on and that casts find. Many threads may read it while none changes it.</summary>
    public sealed unsafe partial class CollisionWorld : NativeObject
    {
        public CollisionWorld() => Adopt(Native.sf_world_create(out IntPtr made), made, Native.sf_world_destroy);

        public int SurfaceCount
        {
            get
            {
                uint count;
                Native.sf_world_measure(Handle, &count, null, null).Check();
                return (int)count;
            }
        }

        public Bounds Bounds
        {
            get
            {
                Bounds bounds;
                Native.sf_world_measure(Handle, null, &bounds, null).Check();
                return bounds;
            }
        }

        /// <summary>What its trees and their triangles take.</summary>
        public long MemoryBytes
        {
            get
            {
                ulong bytes;
                Native.sf_world_measure(Handle, null, null, &bytes).Check();
                return (long)bytes;
            }
        }

        /// <summary>The shape may be disposed afterwards.</summary>
        public SurfaceId Add(Shape shape, SurfaceDef? surface = null)
        {
            Surface raw = (surface ?? new SurfaceDef()).Raw;
            SurfaceId id;
            Native.sf_world_add(Handle, Errors.NotNull(shape, nameof(shape)).Handle, &raw, &id).Check();
            return id;
        }

        /// <summary>Adds a fixed surface.</summary>
        public SurfaceId Add(Shape shape, Pose pose) => Add(shape, new SurfaceDef { Pose = pose });

        public void Remove(SurfaceId id) => Native.sf_world_remove(Handle, id).Check();

        public void Move(SurfaceId id, Pose pose) => Native.sf_world_move(Handle, id, &pose).Check();

        /// <summary>Says how a surface that is not fixed came to its pose in the last <paramref name="dt"/> seconds. It never moves it.</summary>
        public void SetMotion(SurfaceId id, SurfaceMotion motion, double dt)
        {
            fixed (NativeMotion* raw = &Errors.NotNull(motion, nameof(motion)).Raw) Native.sf_world_set_motion(Handle, id, raw, dt).Check();
        }

        public void SetMaterial(SurfaceId id, SurfaceMaterial material) => SetMaterials(id, new[] { material }, default);

        /// <summary>Gives a surface up to 256 materials; none removes them.</summary>
        /// <remarks>There is an index for each triangle of a mesh, or each cell of a height field at row + column * (rows - 1).</remarks>
        public void SetMaterials(SurfaceId id, ReadOnlySpan<SurfaceMaterial> materials, ReadOnlySpan<byte> indices)
        {
            using Call call = Call.Begin();
            fixed (byte* index = indices)
            {
                call.End(Native.sf_world_set_materials(Handle, id, SurfaceMaterial.CopyAll(call, materials), (uint)materials.Length, index,
                    (uint)indices.Length));
            }
        }

        /// <summary>Makes a convex sensor water or a ladder. <paramref name="current"/> is a velocity in the sensor's frame.</summary>
        public void SetVolume(SurfaceId id, VolumeKind kind, Vec3 current = default) =>
            Native.sf_world_set_volume(Handle, id, (uint)kind, &current).Check();

        /// <summary>Makes a convex sensor turn gravity, for movers with <see cref="UpSource.Gravity"/>. The highest priority wins.</summary>
        public void SetGravityZone(SurfaceId id, GravityPull pull, int priority = 0, Pose? frame = null)
        {
            Pose given = frame.GetValueOrDefault();
            Native.sf_world_set_gravity_zone(Handle, id, (uint)pull, priority, frame.HasValue ? &given : null).Check();
        }

        public Surface GetSurface(SurfaceId id)
        {
            var surface = new Surface { Size = (uint)sizeof(Surface) };
            Native.sf_world_get_surface(Handle, id, &surface).Check();
            return surface;
        }

        public SurfaceMotion GetMotion(SurfaceId id)
        {
            var motion = new SurfaceMotion();
            fixed (NativeMotion* raw = &motion.Raw) Native.sf_world_get_motion(Handle, id, raw).Check();
            return motion;
        }

        /// <summary>The material that a hit, a contact or a state's ground names. For any other id or index, the default one.</summary>
        public SurfaceMaterial GetMaterial(SurfaceId id, uint index = 0)
        {
            var material = new SurfaceMaterial();
            fixed (NativeMaterial* raw = &material.Raw) Native.sf_world_get_material(Handle, id, index, raw).Check();
            return material;
        }

        /// <summary>All surfaces, or those whose bounds touch <paramref name="region"/>, by rising id.</summary>
        public SurfaceId[] ListSurfaces(Bounds? region = null)
        {
            using Call call = Call.Begin();
            var ids = new Listing<SurfaceId>(call);
            Bounds given = region.GetValueOrDefault();
            while (ids.Grew(Native.sf_world_list_surfaces(Handle, region.HasValue ? &given : null, ids.Items, ids.Capacity, ids.Count))) { }
            return ids.ToArray();
        }
    }
}
