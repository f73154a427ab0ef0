using System;
using System.Threading;

namespace Surefoot.Tests
{
    internal static class LifetimeTests
    {
        public static void WhatIsDisposedSaysSo()
        {
            using var yard = new Yard();
            yard.Mover.Dispose();
            yard.Mover.Dispose();
            Expect.Throws<ObjectDisposedException>("Mover", () => yard.Run(1));
            Expect.Throws<ObjectDisposedException>("Mover", () => yard.Mover.GetSettings());
        }

        public static void DisposingDuringACallWaitsForIt()
        {
            var yard = new Yard();
            yard.Drive((motor, _) =>
            {
                yard.Dispose();
                motor.MoveBy(Yard.Down);
            });
            Expect.Equal(yard.Floor, yard.State.Ground);
            Expect.Throws<ObjectDisposedException>("CollisionWorld", () => yard.World.ListSurfaces());
        }

        public static void APredictionKeepsTheModesOfDisposedMovers()
        {
            using var yard = new Yard();
            var around = new Surroundings { World = yard.World };
            using var prediction = new Prediction(yard.Mover, yard.State);
            prediction.Advance(yard.Stepper, around, default);
            OnAnotherStack(() =>
            {
                using var dasher = new Mover(null, new Dash());
                prediction.SetMover(dasher);
                prediction.Advance(yard.Stepper, around, new MoverInput { Forward = 1, Buttons = 1 });
                prediction.SetMover(yard.Mover);
            });
            Yard.CollectGarbage();
            prediction.Reconcile(yard.Stepper, around, 1, new MoverState(new Vec3(1, Yard.Standing, 0)));
            Expect.Near(new Vec3(1, Yard.Standing, -20 * Yard.Dt), prediction.State.Position, 1e-3);
        }

        public static void AStepperKeepsADisposedJobSystemThatRunsTooLate()
        {
            Stepper? stepper = null;
            Action<int>? late = null;
            OnAnotherStack(() =>
            {
                using var jobs = new Executor(2, (_, run) => late = run);
                stepper = new Stepper(jobs);
            });
            Yard.CollectGarbage();
            Expect.Equal(Hills.Checksum(new Stepper(), 60), Hills.Checksum(stepper!, 60));
            late!(0);
        }

        public static void WhatRefersToItselfIsCollected()
        {
            var servers = new WeakReference[20];
            OnAnotherStack(() =>
            {
                for (int i = 0; i < servers.Length; ++i)
                {
                    NetServer? server = null;
                    server = new NetServer(null, (_, _) => server!.Tick);
                    server.FinishTick((_, _) => server.Hide(1));
                    servers[i] = new WeakReference(server);
                }
            });
            Yard.CollectGarbage();
            // Mono may take a stray word on a stack for a reference to one or two.
            Expect.True(Array.FindAll(servers, server => server.IsAlive).Length <= 2);
        }

        // No reference that the work leaves on its stack outlives it.
        private static void OnAnotherStack(ThreadStart work)
        {
            var thread = new Thread(work);
            thread.Start();
            thread.Join();
        }
    }
}
