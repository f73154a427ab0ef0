using System;
using System.Numerics;

namespace Surefoot
{
    /// <summary>It never changes, and any number of surfaces, worlds and threads may share it.</summary>
    public sealed unsafe class Shape : NativeObject
    {
        private Shape(Status status, IntPtr made) => Adopt(status, made, Native.sf_shape_destroy);

        public static Shape Sphere(double radius) => new(Native.sf_shape_create_sphere(radius, out IntPtr made), made);

        public static Shape Box(double halfX, double halfY, double halfZ) =>
            new(Native.sf_shape_create_box(halfX, halfY, halfZ, out IntPtr made), made);

        /// <summary>Along Y, and 2 * (halfHeight + radius) tall.</summary>
        public static Shape Capsule(double radius, double halfHeight) =>
            new(Native.sf_shape_create_capsule(radius, halfHeight, out IntPtr made), made);

        /// <summary>Along Y.</summary>
        public static Shape Cylinder(double radius, double halfHeight) =>
            new(Native.sf_shape_create_cylinder(radius, halfHeight, out IntPtr made), made);

        /// <summary>With its tip at +halfHeight on Y.</summary>
        public static Shape Cone(double radius, double halfHeight) =>
            new(Native.sf_shape_create_cone(radius, halfHeight, out IntPtr made), made);

        /// <summary>The smallest convex solid around 4 or more points.</summary>
        public static Shape Hull(ReadOnlySpan<Vec3> points)
        {
            fixed (Vec3* first = points)
                return new(Native.sf_shape_create_hull(first, (uint)points.Length, out IntPtr made), made);
        }

        /// <summary>Solid from both sides, with no inside. There are three indices for each triangle.</summary>
        public static Shape Mesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices)
        {
            fixed (Vec3* vertex = vertices)
            fixed (int* index = indices)
                return new(Native.sf_shape_create_mesh(vertex, (uint)vertices.Length, (uint*)index, (uint)indices.Length, out IntPtr made), made);
        }

        /// <summary>Solid from both sides, with no inside. There are three indices for each triangle.</summary>
        public static Shape Mesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices)
        {
            fixed (Vector3* vertex = vertices)
            fixed (int* index = indices)
            {
                return new(Native.sf_shape_create_mesh_f32((float*)vertex, (uint)vertices.Length, (uint*)index, (uint)indices.Length,
                    out IntPtr made), made);
            }
        }

        /// <summary>A grid of heights[row, column], centred on X and Z. Rows advance along Z, and columns along X.</summary>
        /// <param name="heights">At least 2 by 2.</param>
        /// <param name="scale">The whole extent on X and Z, and the factor on heights.</param>
        public static Shape HeightField(double[,] heights, Vec3 scale)
        {
            int rows = Errors.NotNull(heights, nameof(heights)).GetLength(0), columns = heights.GetLength(1);
            using Call call = Call.Begin();
            double* byColumn = call.Allocate<double>(heights.Length);
            for (int i = 0; i < heights.Length; ++i) byColumn[i] = heights[i % rows, i / rows];
            return new(Native.sf_shape_create_height_field(byColumn, (uint)rows, (uint)columns, &scale, out IntPtr made), made);
        }

        /// <summary>Three corners for each triangle, for drawing. Round shapes get 3 to 1,024 segments.</summary>
        public Vec3[] Triangulate(int segments = 16)
        {
            using Call call = Call.Begin();
            var corners = new Listing<Vec3>(call);
            uint count = Errors.Count(segments, nameof(segments));
            while (corners.Grew(Native.sf_shape_triangulate(Handle, count, corners.Items, corners.Capacity, corners.Count))) { }
            return corners.ToArray();
        }

        /// <summary>The hit on this convex shape, were it standing at <paramref name="pose"/>.</summary>
        public Hit? CastRay(Ray ray, Pose pose)
        {
            Hit hit;
            Native.sf_cast_ray_at_shape(Handle, &ray, &pose, &hit).Check();
            return hit.OrNull();
        }
    }
}
