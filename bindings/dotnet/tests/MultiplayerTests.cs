using System;
using System.Collections.Generic;
using System.Linq;

namespace Surefoot.Tests
{
    internal static class MultiplayerTests
    {
        public static void APredictionAgreesOrIsCorrected()
        {
            using var yard = new Yard();
            var placed = new List<ulong>();
            var around = new Surroundings { World = yard.World, PlaceWorld = placed.Add };
            using var prediction = new Prediction(yard.Mover, yard.State, 100, new PredictionSettings { HistoryTicks = 16 });
            for (int i = 0; i < 10; ++i) prediction.Advance(yard.Stepper, around, Yard.Forward);
            yard.Run(3, Yard.Forward);
            Expect.Equal(Outcome.Agreed, prediction.Reconcile(yard.Stepper, around, 103, yard.State).Outcome);

            yard.Run(1, Yard.Forward);
            yard.State.Position.X += 0.25;
            Reconciliation result = prediction.Reconcile(yard.Stepper, around, 104, yard.State);
            Expect.Equal((Outcome.Corrected, 6u, 16), (result.Outcome, result.ReplayedTicks, placed.Count));
            yard.Run(6, Yard.Forward);
            Expect.Equal((yard.State, 110ul, 104ul, Yard.Forward), (prediction.State, prediction.Tick, prediction.ConfirmedTick, prediction.GetInput(105)));
            Expect.Near(0, prediction.GetVisualPosition(1).X);
        }

        public static void APredictorReplaysRulesOfYourOwn()
        {
            int replays = 0;
            using var predictor = new Predictor<long, short>((ref long sum, short add, ulong tick, bool replayed) =>
            {
                sum += add;
                replays += replayed ? 1 : 0;
            }, 0);
            for (short add = 1; add <= 4; ++add) predictor.Advance(add);
            Expect.Equal(Outcome.Corrected, predictor.Reconcile(2, 100).Outcome);
            Expect.Equal((107L, 2, 4ul, 2ul, (short)4), (predictor.State, replays, predictor.Tick, predictor.ConfirmedTick, predictor.GetCommand(3)));
        }

        public static void AFadeHidesACorrection()
        {
            var fade = new Fade(fadeTime: 1, snapDistance: 5);
            var corrected = new Vec3(1, 0, 0);
            fade.Hide(default, corrected);
            Expect.Near(default, fade.GetDrawn(corrected, 1));
            for (int i = 0; i < 60; ++i) fade.BeginStep(corrected, Yard.Dt);
            Expect.Near(0.63, fade.GetDrawn(corrected, 1).X, 0.01);
        }

        public static void AHistoryJudgesAShotInThePast()
        {
            using var yard = new Yard();
            using var history = new History(8, teleportDistance: 5);
            using Shape head = Shape.Sphere(1);
            for (ulong tick = 0; tick < 10; ++tick)
                history.Record(tick, yard.World, new[] { (head, new SurfaceDef { Id = (SurfaceId)50, Pose = new Vec3(3.0 * tick, 5, 0) }) });
            var shot = new Ray(new Vec3(13.5, 10, 0), Yard.Down);
            Expect.Equal((2ul, 8), history.Ticks);
            Expect.Near(4, history.CastRay(yard.World, shot, new PastTime(4, 0.5))!.Value.Distance);
            Expect.Equal(2, history.CastRayAll(yard.World, shot, new PastTime(4, 0.5)).Length);
            Expect.Equal(yard.Floor, history.CastRay(yard.World, shot, new PastTime(4))!.Value.Surface);
        }

        public static void CommandsRoundControls()
        {
            var command = new PlayerCommand(new Controls { Forward = 1, Yaw = Math.PI / 2, Jump = true, Held = 1, Pressed = 2 });
            Expect.Equal((1.0, true), (command.ToControls().Forward, command.ToControls().Jump));
            Expect.Equal(0x20001u, command.ToInput().Buttons);
            Expect.Near(new Vec3(-1, 0, 0), command.Aim(new MoverState(default)), 1e-3);
        }

        public static void AClientPredictsItsServerExactly()
        {
            const ulong Player = 1, Other = 2, Crate = 3, Secret = 4;
            using var yard = new Yard();
            void Play(ref PlayerState state, PlayerCommand command, ulong tick, bool replayed)
            {
                yard.Stepper.Step(yard.World, yard.Mover, ref state.Mover, command.ToInput(), Yard.Dt);
                state.SetGame(state.GetGame<int>() + 1);
            }
            var settings = new NetSettings { Match = 7 };
            using var server = new NetServer(settings, (_, replica) => replica.Id == Secret ? 0 : 1);
            using var client = new NetClient(Play, settings);
            var truth = new PlayerState(yard.State);
            var outcomes = new List<Outcome>();
            server.Join(Player, truth);
            server.Show(new Replica(Crate, new Vec3(1, 2, 3)) { Data = 42 });
            server.Show(new Replica(Secret, default(Vec3)));
            server.Show(new Replica(Other, yard.Mover, yard.State, default));
            void RunTicks(int count)
            {
                for (int i = 0; i < count; ++i)
                {
                    client.Update(Yard.Dt, () => new Controls { Forward = 1 });
                    ReadOnlySpan<byte> packet = client.TakePacket();
                    if (!packet.IsEmpty) server.Receive(Player, packet);
                    Play(ref truth, server.GetTurn(Player).Command, server.Tick, false);
                    server.SetState(Player, truth);
                    server.FinishTick((_, update) => outcomes.Add(client.Receive(update).Outcome));
                }
            }

            RunTicks(180);
            Expect.True(client.Info.Playing && truth.Mover.Position.Z < -8 && outcomes.TakeLast(20).All(each => each == Outcome.Agreed));
            Expect.Equal(client.Info.Tick, (ulong)client.State.GetGame<int>());
            Expect.Equal(42u, client.GetReplicas().Single(replica => replica.Id == Crate).Data);
            Expect.Equal(2, client.GetReplicas().Length);
            server.Hide(Crate);
            RunTicks(20);
            Expect.Equal(0.5, Math.Round(client.GetReplicas(ReplicaTime.Latest).Single().HalfHeight, 2));

            Expect.Throws<ArgumentException>("", () => server.Receive(Player, new byte[] { 1, 2, 3 }));
            Expect.Throws<ArgumentException>("", () => client.Receive(new byte[] { 1, 2, 3 }));
            server.Leave(Player);
            Expect.Throws<ArgumentException>("Player", () => server.GetTurn(Player));
        }
    }
}
