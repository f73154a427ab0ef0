using System;
using System.Linq;

namespace Surefoot.Tests
{
    internal static class ErrorTests
    {
        public static void BadValuesAreNamedAsInCSharp()
        {
            Expect.Equal("halfHeight", Expect.Throws<ArgumentException>("HalfHeight: must be greater than 0, but is -1",
                () => _ = new MoverSettings { HalfHeight = -1 }).ParamName);
            Expect.Throws<ArgumentException>("SkinWidth", () => new MoverSettings { SkinWidth = 1 }.Validate());
            Expect.Throws<ArgumentException>("SkinWidth", () => new Mover(new MoverSettings { SkinWidth = 1 }).Dispose());
            Expect.Throws<ArgumentException>("top_speed", () => _ = new MoverSettings()["TopSpeed"]);
            Expect.Throws<ArgumentException>("Radius", () => Shape.Sphere(double.NaN));
            Expect.Throws<ArgumentException>("Indices", () => Shape.Mesh(new Vec3[3], new[] { 0, 1, -1 }));
            Expect.Throws<ArgumentException>("Yaw", () => new MoverInput { Yaw = double.NaN }.Validate());
            Expect.Throws<ArgumentException>("GroundNormal", () => default(MoverState).Validate());
            Expect.Throws<ArgumentException>("63 bytes", () => _ = new SurfaceMaterial { Name = new string('é', 32) });
            Expect.Throws<ArgumentException>("character 0", () => Library.StableId("a\0b"));
            Expect.Throws<ArgumentOutOfRangeException>("threads", () => new Executor(-1).Dispose());
            Expect.Throws<ArgumentException>("128 bytes", () => default(PlayerState).GetGame<MoverState>());
            Expect.Throws<ArgumentException>("not one of", () => new Mover().GetModeState(default, new Dash()));
        }

        public static void ArraysMustHaveTheSameLength()
        {
            using var yard = new Yard();
            Batch Two() => new() { World = yard.World, Mover = yard.Mover, States = new[] { yard.State, yard.State }, Inputs = new MoverInput[2] };
            void Refused(string name, Change change) => Expect.Throws<ArgumentException>($"{name}: must have 2 elements, but has", () =>
            {
                Batch batch = Two();
                change(ref batch);
                yard.Stepper.Step(batch, Yard.Dt);
            });
            Refused("Inputs", (ref Batch batch) => batch.Inputs = default);
            Refused("Reports", (ref Batch batch) => batch.Reports = new MoverReport[1]);
            Refused("Movers", (ref Batch batch) => batch.Movers = new[] { yard.Mover });
            Refused("Capsules", (ref Batch batch) => batch.Capsules = new SurfaceId[1]);
            Refused("Owners", (ref Batch batch) => batch.Owners = new ulong[3]);
            Expect.Throws<ArgumentException>("Hits", () => yard.World.CastRays(new Ray[2], new Hit[1]));
            Expect.Throws<ArgumentException>("Hits", () => yard.World.CastShapes(Shape.Sphere(1), new Sweep[2], new Hit[1]));
            Expect.Throws<ArgumentException>("last call", () => yard.Stepper.ContactsOf(new MoverReport { FirstContact = uint.MaxValue, ContactCount = 2 }));
        }

        public static void NullsAndDefaultsAreRefused()
        {
            using var yard = new Yard();
            Expect.Throws<ArgumentNullException>("shape", () => yard.World.Add(null!));
            Expect.Throws<ArgumentException>("Movers[0]", () =>
                yard.Stepper.Ride(new Batch { World = yard.World, Movers = new Mover[1], States = new[] { yard.State } }, Yard.Dt));
            Expect.Throws<ArgumentException>("Motor", () => default(Motor).Jump());
            Expect.True(yard.Run(1, new MoverInput { Forward = double.NaN }).Skipped);
        }

        public static void ACallbacksExceptionComesOutOfTheCall()
        {
            using var yard = new Yard();
            var ray = new Ray(yard.State.Position, Yard.Down);
            void Caught(Action call) => Expect.Throws<TimeoutException>("mine", call);
            Caught(() => yard.Drive((_, _) => throw Mine()));
            Caught(() => yard.World.CastRay(ray, new Query { Accept = _ => throw Mine() }));
            Caught(() => yard.World.CastRayAll(ray, new Query { Accept = _ => throw Mine() }));
            Caught(() => new Prediction(yard.Mover, yard.State)
                .Advance(yard.Stepper, new Surroundings { World = yard.World, PlaceWorld = _ => throw Mine() }, default));
            Caught(() => new Predictor<int, int>((ref int state, int command, ulong tick, bool replayed) => throw Mine(), 0).Advance(1));
            Caught(() => Hills.Checksum(new Stepper(new Executor(2, (_, _) => throw Mine())), 1));
            Caught(() => yard.Stepper.Step(
                new Batch { Source = new FailingSource(), Mover = yard.Mover, States = new[] { yard.State }, Inputs = new MoverInput[1] }, Yard.Dt));
            Expect.True(yard.World.CastRay(ray, new Query { Accept = _ => true }).HasValue && !yard.Run(1).Skipped);
        }

        public static void AModesExceptionComesFromAnyThread()
        {
            using var yard = new Yard(null, new FailingMode());
            using var pool = new Executor(3);
            using var stepper = new Stepper(pool);
            MoverState[] states = Enumerable.Repeat(yard.State, 500).ToArray();
            var inputs = new MoverInput[states.Length];
            void Step() => stepper.Step(new Batch { World = yard.World, Mover = yard.Mover, States = states, Inputs = inputs }, Yard.Dt);
            for (int i = 0; i < inputs.Length; i += 50) inputs[i].Buttons = 1;
            Expect.True(Expect.Throws<TimeoutException>("mine", Step).StackTrace!.Contains(nameof(FailingMode), StringComparison.Ordinal));
            inputs = new MoverInput[states.Length];
            Step();
        }

        public static void ACallbackCannotChangeWhatCallsIt()
        {
            using var yard = new Yard();
            Expect.Throws<InvalidOperationException>("World: is in use", () => yard.Drive((_, _) => yard.World.Remove(yard.Floor)));
            Expect.Throws<InvalidOperationException>("Stepper: is in use", () => yard.Drive((_, _) => yard.Run(1)));
            Expect.Equal(1, yard.World.SurfaceCount);
        }

        private static TimeoutException Mine() => new("mine");

        private delegate void Change(ref Batch batch);

        private sealed class FailingMode : Mode<byte>
        {
            protected override bool Move(Motor motor, ref MoverInput input, ref byte state) => input.Buttons == 0 ? false : throw Mine();
        }

        private sealed class FailingSource : GeometrySource
        {
            protected override void Collect(in Region region, TriangleSink sink) => throw Mine();
        }
    }
}
