using System.Linq;

namespace Surefoot.Tests
{
    internal static class WorldTests
    {
        private static readonly Ray FromAbove = new(new Vec3(0, 10, 0), Yard.Down);

        public static void ShapesHaveTheirSizes()
        {
            Vec3[] corners = { new(-1, 0, -1), new(1, 0, -1), new(0, 0, 1), new(0, 4, 0) };
            (Shape, Vec3)[] shapes =
            {
                (Shape.Sphere(2), new(2, 2, 2)), (Shape.Box(1, 2, 3), new(1, 2, 3)), (Shape.Capsule(1, 2), new(1, 3, 1)),
                (Shape.Cylinder(1, 2), new(1, 2, 1)), (Shape.Cone(1, 2), new(1, 2, 1)), (Shape.Hull(corners), new(1, 4, 1)),
                (Shape.Mesh(corners, new[] { 0, 1, 2, 0, 1, 3 }), new(1, 4, 1)),
            };
            foreach ((Shape shape, Vec3 high) in shapes)
            {
                using var world = new CollisionWorld();
                world.Add(shape);
                Expect.Near(high, world.Bounds.High, 1e-3);
                Expect.Near(high.Y, shape.Triangulate().Max(corner => corner.Y));
            }
            Expect.Equal(36, Shape.Box(1, 1, 1).Triangulate().Length);
        }

        public static void AHeightFieldsRowsAdvanceAlongZ()
        {
            using var world = new CollisionWorld();
            world.Add(Shape.HeightField(new double[,] { { 0, 1, 2 }, { 3, 4, 5 } }, new Vec3(4, 1, 2)));
            Expect.Near(1.5 + 2.25, world.CastRay(new Ray(new Vec3(1, 10, 0.5), Yard.Down))!.Value.Point.Y);
            Expect.True(world.MemoryBytes > 0);
        }

        public static void SurfacesAreAddedMovedAndRemoved()
        {
            using var yard = new Yard();
            var id = (SurfaceId)Library.StableId("crâte");
            Expect.True(id != (SurfaceId)Library.StableId("crète"));
            Expect.Equal(id, yard.AddWall(new SurfaceDef { Id = id, Kind = SurfaceKind.Moving, Owner = 7, Groups = 2 }));
            yard.World.Move(id, new Vec3(0, 20, 0));
            yard.World.SetMotion(id, new SurfaceMotion { LinearVelocity = new Vec3(1, 2, 3) }, Yard.Dt);
            Surface surface = yard.World.GetSurface(id);
            Expect.Equal((SurfaceKind.Moving, 7ul, 2u, new Vec3(0, 20, 0)), (surface.Kind, surface.Owner, surface.Groups, surface.Pose.Position));
            Expect.Near(new Vec3(1, 2, 3), yard.World.GetMotion(id).LinearVelocity);
            Expect.Equal(id, yard.World.ListSurfaces(new Bounds(new Vec3(-1, 19, -1), new Vec3(1, 21, 1))).Single());
            Expect.Equal(2, yard.World.SurfaceCount);
            yard.World.Remove(id);
            Expect.Equal(yard.Floor, yard.World.ListSurfaces().Single());
        }

        public static void EachTriangleHasItsMaterial()
        {
            using var world = new CollisionWorld();
            SurfaceId id = world.Add(Shape.Mesh(new Vec3[] { new(-1, 0, -1), new(1, 0, -1), new(0, 0, 1) }, new[] { 0, 1, 2 }));
            var ice = new SurfaceMaterial { Name = "a longer name", Traction = 0.1 };
            ice.Name = "glacé";
            world.SetMaterials(id, new[] { new SurfaceMaterial(), ice }, new byte[] { 1 });
            SurfaceMaterial found = world.GetMaterial(id, world.CastRay(FromAbove)!.Value.Material);
            Expect.Equal(("glacé", 0.1, true), (found.Name, found.Traction, found.Walkable));
        }

        public static void SensorsHoldWaterAndGravity()
        {
            using var yard = new Yard(new MoverSettings { SwimSpeed = 2 });
            SurfaceId pool = yard.AddBox(default, new Vec3(5, 5, 5), new SurfaceDef { Sensor = true, Owner = 3 });
            yard.World.SetVolume(pool, VolumeKind.Water, new Vec3(1, 0, 0));
            Expect.Equal((pool, new Vec3(1, 0, 0)), yard.World.FindVolume(VolumeKind.Water, new Probe(default, default, 1)));
            Expect.True(yard.World.FindVolume(VolumeKind.Water, new Probe(default, default, 1), self: 3) == null);
            yard.Run(5);
            Expect.Equal(ModeId.Swimming, yard.State.Mode);
            yard.World.SetGravityZone(pool, GravityPull.Centre);
            Expect.Near(new Vec3(-1, 0, 0), yard.World.FindGravity(new Vec3(2, 0, 0)));
            yard.World.SetGravityZone(pool, GravityPull.Centre, frame: new Vec3(4, 0, 0));
            Expect.Near(new Vec3(1, 0, 0), yard.World.FindGravity(new Vec3(2, 0, 0)));
        }

        public static void CastsAndOverlapsFindTheFloor()
        {
            using var yard = new Yard();
            using Shape ball = Shape.Sphere(1);
            Hit hit = yard.World.CastRay(FromAbove)!.Value;
            Expect.Equal((yard.Floor, 10.0, -Yard.Down, Hit.NoTriangle), (hit.Surface, hit.Distance, hit.Normal, hit.Triangle));
            Expect.True(yard.World.CastRay(new Ray(FromAbove.Origin, Yard.Down, 9)) == null);
            Expect.Near(9, yard.World.CastShape(ball, new Sweep(FromAbove.Origin, Yard.Down, 20))!.Value.Distance, 1e-3);
            Expect.Near(7.5, yard.World.CastRayAtSurface(FromAbove, yard.Floor, new Vec3(0, 2, 0))!.Value.Distance);
            Expect.Near(7, ball.CastRay(FromAbove, new Vec3(0, 2, 0))!.Value.Distance);
            Expect.Equal(yard.Floor, yard.World.OverlapShape(ball, new Vec3(0, 0.5, 0)).Single().Surface);
            Expect.Equal(yard.Floor, yard.World.OverlapPoint(new Vec3(0, -0.5, 0)).Single().Surface);
            Expect.Equal(0, yard.World.OverlapPoint(new Vec3(0, 0.5, 0)).Length);
        }

        public static void LongListsComeWhole()
        {
            using var yard = new Yard();
            SurfaceId[] below = Enumerable.Range(2, 100).Select(depth => yard.AddBox(Yard.Down * depth, new Vec3(1, 0.1, 1))).ToArray();
            Expect.True(yard.World.CastRayAll(FromAbove).Select(hit => hit.Surface).SequenceEqual(below.Prepend(yard.Floor)));
        }

        public static void EachRayHasItsQuery()
        {
            using var yard = new Yard();
            SurfaceId roof = yard.AddBox(new Vec3(0, 3, 0), new Vec3(1, 1, 1), new SurfaceDef { Owner = 5, Groups = 1 });
            SurfaceId cloud = yard.AddBox(new Vec3(0, 7, 0), new Vec3(1, 1, 1), new SurfaceDef { Sensor = true });
            Query[] queries =
            {
                new(), new() { IncludeSensors = true }, new() { Mask = 2 }, new() { IgnoreOwners = new ulong[] { 4, 5 } },
                new() { IgnoreSurfaces = new[] { roof } }, new() { Accept = surface => surface.Owner != 5 }, new() { Groups = 0 },
            };
            SurfaceId[] wanted = { roof, cloud, yard.Floor, yard.Floor, yard.Floor, yard.Floor, SurfaceId.None };
            using var executor = new Executor(2);
            var hits = new Hit[queries.Length];
            yard.World.CastRays(queries.Select(_ => FromAbove).ToArray(), hits, queries, executor);
            Expect.True(hits.Select(hit => hit.Surface).SequenceEqual(wanted) && hits[0].Found && !hits[6].Found);
            hits = new Hit[queries.Length];
            yard.World.CastShapes(Shape.Sphere(0.5), queries.Select(_ => new Sweep(FromAbove.Origin, Yard.Down, 20)).ToArray(), hits, queries);
            Expect.True(hits.Select(hit => hit.Surface).SequenceEqual(wanted));
        }
    }
}
