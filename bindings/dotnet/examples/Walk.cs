using System;
using Surefoot;

using var world = new CollisionWorld();
using var floor = Shape.Box(50, 0.5, 50); // Half extents, so its top is at y = 0.5.
world.Add(floor);

using var mover = new Mover(new MoverSettings { MoveSpeed = 4 });
using var stepper = new Stepper();
var state = new MoverState(new Vec3(0, 2, 0));

for (int tick = 0; tick < 120; ++tick)
{
    MoverReport report = stepper.Step(world, mover, ref state, new MoverInput { Forward = 1 }, 1.0 / 60);
    if (report.Landed) Console.WriteLine($"landed at {report.LandingSpeed:F1} m/s");
}
Console.WriteLine($"at {state.Position.X:F2} {state.Position.Y:F2} {state.Position.Z:F2}");
