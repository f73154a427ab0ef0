using System;
using System.Linq;
using System.Threading.Tasks;

namespace Surefoot.Tests
{
    internal static class StepperTests
    {
        public static void AWallStopsItAndIsAContact()
        {
            using var yard = new Yard();
            SurfaceId wall = yard.AddWall();
            MoverReport report = yard.Run(60, Yard.Forward);
            Expect.Near(new Vec3(0, Yard.Standing, -1.59), yard.State.Position, 1e-3);
            Expect.Equal((true, yard.Floor), (yard.State.Grounded, yard.State.Ground));
            Expect.Equal(wall, yard.Stepper.ContactsOf(report)[0].Surface);
            Expect.Near(new Vec3(0, 0, 1), yard.Stepper.Contacts[0].Normal);
        }

        public static void ItPushesACrate()
        {
            using var yard = new Yard();
            SurfaceId crate = yard.AddWall(new SurfaceDef { Kind = SurfaceKind.Moving });
            yard.World.SetMotion(crate, new SurfaceMotion { InverseMass = 0.1 }, Yard.Dt);
            MoverReport report = yard.Run(60, Yard.Forward);
            Expect.Equal(crate, yard.Stepper.ImpulsesOf(report)[0].Surface);
            Expect.True(yard.Stepper.Impulses[0].Impulse.Z < 0);
        }

        public static void ItRidesAndThenWalks()
        {
            using var yard = new Yard();
            SurfaceId raft = yard.AddBox(default, new Vec3(5, 0.1, 5), new SurfaceDef { Kind = SurfaceKind.Moving });
            yard.Run(10);
            yard.World.Move(raft, new Vec3(0.1, 0, 0));
            MoverState[] states = { yard.State };
            var batch = new Batch { World = yard.World, Mover = yard.Mover, States = states };
            yard.Stepper.Ride(batch, Yard.Dt);
            Expect.Near(yard.State.Position + new Vec3(0.1, 0, 0), states[0].Position);
            batch.Inputs = new[] { Yard.Forward };
            yard.Stepper.Walk(batch, Yard.Dt);
            Expect.Near(yard.State.Position + new Vec3(0.1, 0, -4 * Yard.Dt), states[0].Position);
        }

        public static void EachCharacterHasItsMoverAndOwner()
        {
            using var yard = new Yard();
            using var slow = new Mover();
            yard.AddWall(new SurfaceDef { Owner = 9 });
            MoverState[] states = { yard.State, yard.State, yard.State };
            var reports = new MoverReport[3];
            var batch = new Batch { World = yard.World, Movers = new[] { slow, yard.Mover, yard.Mover }, States = states, Reports = reports };
            batch.Inputs = new[] { Yard.Forward, Yard.Forward, Yard.Forward };
            batch.Owners = new ulong[] { 0, 9, 0 };
            for (int i = 0; i < 60; ++i) yard.Stepper.Step(batch, Yard.Dt);
            Expect.Near(new Vec3(-1, -4, -1.59), new Vec3(states[0].Position.Z, states[1].Position.Z, states[2].Position.Z), 1e-3);
            Expect.True(yard.Stepper.ContactsOf(reports[1]).IsEmpty && !yard.Stepper.ContactsOf(reports[2]).IsEmpty);
        }

        public static void SolidCharactersBlockEachOther()
        {
            using var yard = new Yard();
            using Shape capsule = Shape.Capsule(0.4, 0.5);
            MoverState[] states = { yard.State, new(new Vec3(0, Yard.Standing, -2)) };
            SurfaceId[] capsules = states.Select((state, i) =>
                yard.World.Add(capsule, new SurfaceDef { Kind = SurfaceKind.Character, Owner = (ulong)i + 1, Pose = state.Position })).ToArray();
            var batch = new Batch { World = yard.World, Mover = yard.Mover, States = states, Inputs = new[] { Yard.Forward, default }, Capsules = capsules };
            for (int i = 0; i < 60; ++i) yard.Stepper.Step(batch, Yard.Dt);
            Expect.Near(-1.19, states[0].Position.Z, 0.02);
        }

        public static void ThreadsAndOptionsChangeNoBits()
        {
            int calls = 0;
            uint alone = Hills.Checksum(new Stepper(), 60);
            using var pool = new Executor(3);
            using var jobs = new Executor(3, (count, run) => calls += Parallel.For(0, count, run).IsCompleted ? 1 : 0);
            Expect.Equal(alone, Hills.Checksum(new Stepper(pool), 60));
            Expect.Equal(alone, Hills.Checksum(new Stepper(jobs), 60));
            Expect.Equal(alone, Hills.Checksum(new Stepper(options: StepperOptions.Scalar | StepperOptions.NoFastPaths), 60));
            Expect.True(calls >= 60);
        }

        public static void AMoverJumpsLaunchesAndViews()
        {
            using var yard = new Yard();
            yard.Run(2);
            MoverView view = yard.Mover.View(yard.State);
            Expect.Equal((0.5, -Yard.Down), (view.HalfHeight, view.Up));
            Expect.True(yard.Mover.Jump(ref yard.State) && !yard.Mover.Jump(ref yard.State));
            Expect.Near(new Vec3(0, 4, 0), yard.State.Velocity);
            yard.State.Velocity = new Vec3(1, 2, 3);
            Expect.Near(new Vec3(1, 2, 3), yard.State.Velocity);
            yard.Mover.Launch(ref yard.State, new Vec3(0, 9, 0));
            Expect.True(yard.State.Velocity.Y >= 9);
        }

        public static void ByteFormsKeepTheBits()
        {
            using var yard = new Yard();
            var input = new MoverInput { Forward = 0.3, Yaw = 1, Jump = true, Buttons = 5 };
            yard.Run(10, input);
            var bytes = new byte[MoverState.MaxBytes + MoverInput.MaxBytes];
            int stateLength = yard.State.Write(bytes), inputLength = input.Write(bytes.AsSpan(stateLength));
            Expect.True(MoverState.Read(bytes, out int used) == yard.State && used == stateLength);
            Expect.True(MoverState.Read(bytes.AsSpan(0, stateLength)) != new MoverState(yard.State.Position));
            Expect.Equal((input, inputLength), (MoverInput.Read(bytes.AsSpan(stateLength), out used), used));
            Expect.Equal(input, MoverInput.Read(bytes.AsSpan(stateLength, inputLength)));
            Expect.Throws<ArgumentException>("go on after", () => MoverState.Read(bytes));
            Expect.Throws<ArgumentException>("Capacity", () => yard.State.Write(new byte[2]));
        }

        public static void StepsAndCastsMakeNoGarbage()
        {
            using var yard = new Yard();
            yard.AddWall();
            var query = new Query { IgnoreOwners = new ulong[] { 1 }, Accept = _ => true };
            Driver driver = (motor, _) => motor.Move(new Vec3(0, 0, -1));
            MoverState[] states = { yard.State };
            int found = 0;
            void Frame()
            {
                found += yard.Stepper.ContactsOf(yard.Run(40, Yard.Forward)).Length;
                yard.Stepper.Drive(new Batch { World = yard.World, Mover = yard.Mover, States = states }, Yard.Dt, driver);
                found += yard.World.CastRay(new Ray(yard.State.Position, Yard.Down), query).HasValue ? 1 : 0;
            }
            Frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 10; ++i) Frame();
            Expect.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
            Expect.True(found >= 22);
        }
    }
}
