using System;
using System.Linq;

namespace Surefoot.Tests
{
    internal static class SourceTests
    {
        public static void ACrowdWalksOnTrianglesFromManyThreads()
        {
            using var plain = new Plain();
            plain.SetMaterials(Plain.Id, new[] { new SurfaceMaterial(), new SurfaceMaterial { SpeedScale = 0.5 } });
            using var pool = new Executor(3);
            using var stepper = new Stepper(pool);
            using var mover = new Mover();
            MoverState[] states = Enumerable.Range(0, 200).Select(i => new MoverState(new Vec3(i, Yard.Standing, 0))).ToArray();
            var batch = new Batch { Source = plain, Mover = mover, States = states, Inputs = states.Select(_ => Yard.Forward).ToArray() };
            for (int i = 0; i < 30; ++i)
            {
                stepper.Step(batch, Yard.Dt);
                if (i == 10) Yard.CollectGarbage();
            }
            Expect.True(states.All(state => state.Ground == Plain.Id && Math.Abs(state.Position.Z + 0.25) < 0.02));
        }

        public static void AShapeCarriesACharacter()
        {
            using var yard = new Yard();
            using var raft = new Raft();
            MoverState[] states = { new(new Vec3(0, 1 + Yard.Standing, 0)) };
            for (int i = 0; i <= 60; ++i)
            {
                raft.Surface.Pose = new Vec3(i * Yard.Dt, 0, 0);
                yard.Stepper.Step(new Batch { Source = raft, Mover = yard.Mover, States = states, Inputs = new MoverInput[1] }, Yard.Dt);
            }
            Expect.Near(new Vec3(1, 1 + Yard.Standing, 0), states[0].Position, 0.02);
            Expect.Near(new Vec3(1, 0, 0), states[0].GroundVelocity);
        }

        public static void ARefusedShapeThrows()
        {
            using var yard = new Yard();
            using var raft = new Raft();
            raft.Surface.Kind = SurfaceKind.Fixed;
            Expect.Throws<InvalidOperationException>("Surface 77: ", () =>
                yard.Stepper.Step(new Batch { Source = raft, Mover = yard.Mover, States = new[] { yard.State }, Inputs = new MoverInput[1] }, Yard.Dt));
        }

        private sealed class Plain : GeometrySource
        {
            public const SurfaceId Id = (SurfaceId)5;

            protected override void Collect(in Region region, TriangleSink sink)
            {
                double x = region.Bounds.Low.X;
                sink.Add(stackalloc Vec3[] { new(x - 50, 0, 50), new(x + 50, 0, 50), new(x, 0, -50) }, Id, material: 1);
            }
        }

        private sealed class Raft : ShapeSource
        {
            private readonly Shape shape = Shape.Box(5, 1, 5);
            private readonly SurfaceMotion motion = new() { LinearVelocity = new Vec3(1, 0, 0) };

            public SurfaceDef Surface { get; } = new() { Id = (SurfaceId)77, Kind = SurfaceKind.Moving };

            protected override void Find(in Region region, SurfaceIdSink sink) => sink.Add(Surface.Id);

            protected override void Describe(SurfaceId id, ShapeSink sink)
            {
                if (id == Surface.Id) sink.Set(shape, Surface, motion);
            }
        }
    }
}
