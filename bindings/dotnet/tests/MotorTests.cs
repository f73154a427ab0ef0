using System.Linq;

namespace Surefoot.Tests
{
    internal static class MotorTests
    {
        private static readonly Vec3 Ahead = new(0, 0, -1);

        public static void ModesKeepTheirStatesAndPassOnTheInput()
        {
            var first = new PressesDashOnce();
            var dash = new Dash();
            using var yard = new Yard(null, first, dash);
            yard.Run(6, Yard.Forward);
            Expect.Near(-2, yard.State.Position.Z, 1e-3);
            Expect.Equal(ModeId.FirstCustom + 1, yard.State.Mode);
            Expect.Equal(6, yard.Mover.GetModeState(yard.State, first));
            Expect.Near(0.1, yard.Mover.GetModeState(yard.State, dash));
            yard.Run(10, Yard.Forward);
            Expect.Equal(ModeId.Walking, yard.State.Mode);
        }

        public static void ItLooksAround()
        {
            using var yard = new Yard();
            SurfaceId wall = yard.AddWall(), ladder = yard.AddBox(default, new Vec3(1, 2, 3), new SurfaceDef { Sensor = true });
            yard.World.SetVolume(ladder, VolumeKind.Ladder);
            yard.World.SetMaterial(wall, new SurfaceMaterial { Name = "brick" });
            yard.World.SetMaterial(yard.Floor, new SurfaceMaterial { Name = "grass" });
            yard.Run(2);
            yard.Drive((motor, index) =>
            {
                Expect.Equal((0, 4.0, true), (index, motor.GetSettings().MoveSpeed, motor.Info.Grounded));
                Expect.Equal(("grass", "brick"), (motor.GetGroundMaterial().Name, motor.GetMaterial(wall).Name));
                Expect.True(motor.IsWalkable(-Yard.Down) && !motor.IsWalkable(Ahead));
                Expect.Near(1.59, motor.Probe(Ahead * 5)!.Value.Distance, 1e-3);
                Expect.True(motor.Probe(-Ahead) == null && motor.FindWall(1) == null && motor.FindLedge(Ahead, 2.5, 1) == null);
                Expect.Equal(wall, motor.FindWall(2)!.Value.Surface);
                Expect.Near(2, motor.FindFloor(new Vec3(0, 5, -3), 9, 0.1)!.Value.Point.Y, 1e-3);
                Expect.Near(2, motor.FindLedge(Ahead, 2.5, 3)!.Value.Height, 0.02);
                MotorVolume volume = motor.FindVolume(VolumeKind.Ladder, new Probe(default, default, 1))!.Value;
                Expect.Near(new Vec3(1, 2, 3), volume.HalfAxes0 + volume.HalfAxes1 + volume.HalfAxes2);
            });
        }

        public static void ItConvertsFromItsOwnFrame()
        {
            using var yard = new Yard(new MoverSettings { UpSource = UpSource.Manual });
            yard.State = new MoverState(new Vec3(0, 20, 0));
            yard.Run(1, new MoverInput { Up = new Vec3(1, 0, 0) });
            Vec3 position = yard.State.Position;
            yard.Drive((motor, _) =>
            {
                Expect.Near(new Vec3(1, 0, 0), motor.DirectionToWorld(-Yard.Down));
                Expect.Near(-Yard.Down, motor.DirectionFromWorld(new Vec3(1, 0, 0)));
                Expect.Near(position, motor.PointToWorld(motor.Info.Position));
                Expect.Near(motor.Info.Position, motor.PointFromWorld(position));
            });
        }

        public static void ItMovesAndPushes()
        {
            using var yard = new Yard();
            SurfaceId crate = yard.AddWall(new SurfaceDef { Kind = SurfaceKind.Moving });
            yard.World.SetMotion(crate, new SurfaceMotion { InverseMass = 0.1 }, Yard.Dt);
            yard.Run(2);
            yard.Drive((motor, _) =>
            {
                motor.MoveBy(Ahead * 1.5);
                Expect.Near(new Vec3(6, 0, 0), motor.Move(new Vec3(6, 0, -12)), 1e-3);
                Expect.Equal(crate, motor.GetContacts().First().Surface);
                motor.PushBodies(Ahead * 4);
            });
            Expect.Near(new Vec3(0.1, Yard.Standing, -1.59), yard.State.Position, 1e-3);
            Expect.Equal(crate, yard.Stepper.Impulses[0].Surface);
        }

        public static void ItChangesTheCharacter()
        {
            using var yard = new Yard();
            yard.Run(2);
            yard.Drive((motor, _) =>
            {
                MoverState before = motor.State;
                Expect.True(motor.SetCrouched(true) && motor.Info.Crouched && motor.SetCrouched(false));
                Expect.True(motor.Resize(0.25) && motor.Info.HalfHeight == 0.25);
                Expect.True(motor.Jump() && motor.Report.Jumped);
                motor.Velocity = new Vec3(1, 2, 3);
                Expect.Near(new Vec3(1, 2, 3), motor.Velocity);
                motor.State = before;
                motor.Launch(new Vec3(0, 7, 0));
                Expect.Near(7, motor.Velocity.Y);
                motor.State = before;
                motor.LeaveGround();
                Expect.True(before.Grounded && !motor.Info.Grounded);
            });
        }

        public static void ItDropsThroughAPlatform()
        {
            using var yard = new Yard();
            yard.World.SetMaterial(yard.Floor, new SurfaceMaterial { OneWay = true });
            yard.Run(2);
            yard.Drive((motor, _) =>
            {
                motor.DropThrough();
                motor.MoveBy(Yard.Down, MoveOptions.NoLanding);
            });
            Expect.True(yard.State.Position.Y < 0 && !yard.State.Grounded);
        }

        private sealed class PressesDashOnce : Mode<byte>
        {
            protected override bool Move(Motor motor, ref MoverInput input, ref byte steps)
            {
                if (steps++ == 0) input.Buttons = 1;
                return false;
            }
        }
    }
}
