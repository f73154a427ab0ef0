using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Surefoot.Tests
{
    /// <summary>The scenario of the C API's examples/hills.c.</summary>
    internal static class Hills
    {
        public const int Characters = 200;

        private const int Cells = 128, Side = Cells + 1;

        public static CollisionWorld MakeWorld()
        {
            var vertices = new List<Vector3>();
            var indices = new List<int>();
            for (int corner = 0; corner < Side * Side; ++corner)
            {
                int row = corner / Side, column = corner % Side, along = row % 16, across = column % 16;
                int spike = (row * 7 + column * 3) % 61 == 0 ? 64 : 0;
                vertices.Add(new Vector3(column - 64, (along * (16 - along) + across * (16 - across) + spike) / 32f, row - 64));
                if (row < Cells && column < Cells)
                    indices.AddRange(new[] { corner, corner + Side, corner + 1, corner + 1, corner + Side, corner + Side + 1 });
            }
            using Shape hills = Shape.Mesh(vertices.ToArray(), indices.ToArray());
            var world = new CollisionWorld();
            world.Add(hills);
            return world;
        }

        public static MoverState[] MakeStates()
        {
            var states = new MoverState[Characters];
            for (int i = 0; i < Characters; ++i) states[i] = new MoverState(new Vec3(i % 20 * 2 - 19.25, 7, i / 20 * 4 - 18.5));
            return states;
        }

        public static uint Checksum(Stepper stepper, int steps)
        {
            using CollisionWorld world = MakeWorld();
            using var mover = new Mover(new MoverSettings(Preset.Shooter) { MoveSpeed = 4 });
            MoverState[] states = MakeStates();
            var inputs = new MoverInput[Characters];
            uint checksum = 2166136261;
            for (int step = 0; step < steps; ++step)
            {
                for (int i = 0; i < Characters; ++i)
                    inputs[i] = new MoverInput { Forward = 1, Yaw = (i * 32 + step) / 256.0, Jump = (i + step) % 200 == 0 };
                stepper.Step(new Batch { World = world, Mover = mover, States = states, Inputs = inputs }, Yard.Dt);
                if (step % 60 != 59) continue;
                foreach (byte each in MemoryMarshal.AsBytes(Array.ConvertAll(states, state => state.Position).AsSpan()))
                    checksum = (checksum ^ each) * 16777619;
            }
            return checksum;
        }

        public static int PrintChecksum()
        {
            using var stepper = new Stepper();
            Console.WriteLine($"{Checksum(stepper, 600):x8}");
            return 0;
        }
    }
}
