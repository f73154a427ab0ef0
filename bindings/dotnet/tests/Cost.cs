using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;

namespace Surefoot.Tests
{
    /// <summary>Measures array calls beside the same in C++, which `c-cost --serve` makes. The two take short turns, timed by CPU time.</summary>
    internal static class Cost
    {
        private const int CallsInATurn = 20, Turns = 301, ThreadCpuClock = 3;

        public static int Compare(string cppProgram)
        {
            using Process cpp = Process.Start(
                new ProcessStartInfo(cppProgram, "--serve") { UseShellExecute = false, RedirectStandardInput = true, RedirectStandardOutput = true })!;
            using CollisionWorld world = Hills.MakeWorld();
            using var mover = new Mover(new MoverSettings { MoveSpeed = 4 });
            using var stepper = new Stepper();
            MoverState[] states = Hills.MakeStates();
            MoverInput[] inputs = states.Select((_, i) => new MoverInput { Forward = 1, Yaw = i / 8.0 }).ToArray();
            Ray[] rays = states.Select(state => new Ray(state.Position, new Vec3(1, -1, 0.5))).ToArray();
            var reports = new MoverReport[states.Length];
            var hits = new Hit[states.Length];

            void Step() => stepper.Step(new Batch { World = world, Mover = mover, States = states, Inputs = inputs, Reports = reports }, Yard.Dt);
            for (int i = 0; i < 90; ++i) Step();
            MoverState[] start = states.ToArray();
            TakeTurns(cpp, "steps", () => start.CopyTo(states, 0), Step);
            TakeTurns(cpp, "rays", () => { }, () => world.CastRays(rays, hits));
            cpp.StandardInput.Close();
            cpp.WaitForExit();
            return cpp.ExitCode;
        }

        private static void TakeTurns(Process cpp, string name, Action reset, Action call)
        {
            var turns = new List<(double Cpp, double Ours)>();
            for (int turn = 0; turn < Turns; ++turn)
            {
                cpp.StandardInput.WriteLine(name);
                double theirs = double.Parse(cpp.StandardOutput.ReadLine()!, CultureInfo.InvariantCulture);
                reset();
                long before = Nanoseconds();
                for (int i = 0; i < CallsInATurn; ++i) call();
                turns.Add((theirs, (double)(Nanoseconds() - before) / CallsInATurn / Hills.Characters));
            }
            double Median(Func<(double Cpp, double Ours), double> part) => turns.Select(part).OrderBy(each => each).ElementAt(Turns / 2);
            Console.WriteLine($"{Hills.Characters} {name,-5}: C++ {Median(each => each.Cpp),6:F1} ns, C# {Median(each => each.Ours),6:F1} ns, " +
                $"{100 * (Median(each => each.Ours / each.Cpp) - 1):+0.0;-0.0}%");
        }

        private static long Nanoseconds()
        {
            var time = new long[2];
            return clock_gettime(ThreadCpuClock, time) == 0 ? time[0] * 1000000000 + time[1] : throw new NotSupportedException("There is no CPU clock.");
        }

        [DllImport("libc")]
        private static extern int clock_gettime(int clock, [Out] long[] time);
    }
}
