using System;

namespace Surefoot.Tests
{
    /// <summary>A floor at y = 0, and a character that stands at the origin and walks at 4 m/s.</summary>
    internal sealed class Yard : IDisposable
    {
        public const double Dt = 1.0 / 60, Standing = 0.91;

        public static readonly MoverInput Forward = new() { Forward = 1 };
        public static readonly Vec3 Down = new(0, -1, 0);

        public MoverState State = new(new Vec3(0, Standing, 0));

        public Yard(MoverSettings? settings = null, params Mode[] modes)
        {
            Mover = new Mover(settings ?? new MoverSettings { MoveSpeed = 4 }, modes);
            Floor = AddBox(new Vec3(0, -0.5, 0), new Vec3(50, 0.5, 50));
        }

        public CollisionWorld World { get; } = new();
        public Stepper Stepper { get; } = new();
        public Mover Mover { get; }
        public SurfaceId Floor { get; }

        public static void CollectGarbage()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }

        public SurfaceId AddBox(Vec3 centre, Vec3 half, SurfaceDef? surface = null)
        {
            using Shape box = Shape.Box(half.X, half.Y, half.Z);
            surface ??= new SurfaceDef();
            surface.Pose = centre;
            return World.Add(box, surface);
        }

        /// <summary>Its face is at z = -2, and its top at y = 2.</summary>
        public SurfaceId AddWall(SurfaceDef? surface = null) => AddBox(new Vec3(0, 1, -3), new Vec3(5, 1, 1), surface);

        public MoverReport Run(int steps, MoverInput input = default)
        {
            MoverReport report = default;
            for (int i = 0; i < steps; ++i) report = Stepper.Step(World, Mover, ref State, input, Dt);
            return report;
        }

        public void Drive(Driver driver)
        {
            MoverState[] states = { State };
            Stepper.Drive(new Batch { World = World, Mover = Mover, States = states }, Dt, driver);
            State = states[0];
        }

        public void Dispose()
        {
            World.Dispose();
            Mover.Dispose();
            Stepper.Dispose();
        }
    }
}
