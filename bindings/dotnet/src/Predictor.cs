using System;

namespace Surefoot
{
    /// <summary>One step of the game, the same as the server's. If it is replayed, its sounds and effects have been played before.</summary>
    public delegate void Rules<TState, TCommand>(ref TState state, TCommand command, ulong tick, bool replayed);

    /// <summary>A <see cref="Prediction"/> for rules of your own. States are compared as bytes, so they must have no padding.</summary>
    public sealed unsafe class Predictor<TState, TCommand> : NativeObject, IByteRules where TState : unmanaged where TCommand : unmanaged
    {
        private readonly Rules<TState, TCommand> rules;

        /// <summary>Starts from a state that the server had at <paramref name="tick"/>.</summary>
        public Predictor(Rules<TState, TCommand> rules, TState state, ulong tick = 0, int historyTicks = 128)
        {
            this.rules = Errors.NotNull(rules, nameof(rules));
            Adopt(Native.sf_predictor_create(&state, (uint)sizeof(TState), (uint)sizeof(TCommand), tick,
                Errors.Count(historyTicks, nameof(historyTicks)), out IntPtr made), made, Native.sf_predictor_destroy);
        }

        public TState State
        {
            get
            {
                TState state;
                Native.sf_predictor_get_state(Handle, &state, (uint)sizeof(TState)).Check();
                return state;
            }
        }

        public ulong Tick => GetTicks().Present;

        /// <summary>The latest tick whose state came from the server.</summary>
        public ulong ConfirmedTick => GetTicks().Confirmed;

        public void Advance(TCommand command)
        {
            using Call call = Call.Begin();
            call.End(Native.sf_predictor_advance(Handle, &command, (uint)sizeof(TCommand), ByteRules.OnRules, call.Lend(this)));
        }

        /// <summary>Takes the server's state of a tick, in whatever order states arrive.</summary>
        public Reconciliation Reconcile(ulong tick, TState state)
        {
            using Call call = Call.Begin();
            Reconciliation result;
            call.End(Native.sf_predictor_reconcile(Handle, tick, &state, (uint)sizeof(TState), ByteRules.OnRules, call.Lend(this), &result));
            return result;
        }

        /// <summary>The command of a tick from the confirmed one on, for sending again.</summary>
        public TCommand GetCommand(ulong tick)
        {
            TCommand command;
            Native.sf_predictor_get_command(Handle, tick, &command, (uint)sizeof(TCommand)).Check();
            return command;
        }

        void IByteRules.Run(void* state, void* command, ulong tick, bool replayed) => rules(ref *(TState*)state, *(TCommand*)command, tick, replayed);

        private (ulong Present, ulong Confirmed) GetTicks()
        {
            ulong present, confirmed;
            Native.sf_predictor_get_ticks(Handle, &present, &confirmed).Check();
            return (present, confirmed);
        }
    }

    internal unsafe interface IByteRules
    {
        void Run(void* state, void* command, ulong tick, bool replayed);
    }

    /// <summary>Native code cannot call a method of a generic class.</summary>
    internal static unsafe class ByteRules
    {
        public static readonly IntPtr OnRules = Callback.AddressOf<Native.RulesFn>(RunRules);

        [MonoPInvokeCallback(typeof(Native.RulesFn))]
        private static void RunRules(void* user, void* state, void* command, ulong tick, int replayed)
        {
            try { Callback.TargetOf<IByteRules>(user).Run(state, command, tick, replayed != 0); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }
    }

    public unsafe partial struct Fade
    {
        public Fade(double fadeTime, double snapDistance) : this() => (FadeTime, SnapDistance) = (fadeTime, snapDistance);

        /// <summary>Call it before each new step, with the position that the step starts from.</summary>
        public void BeginStep(Vec3 position, double dt)
        {
            fixed (Fade* fade = &this) Native.sf_fade_begin_step(fade, &position, dt).Check();
        }

        /// <summary>Call it when a correction has moved the present position.</summary>
        public void Hide(Vec3 predicted, Vec3 corrected)
        {
            fixed (Fade* fade = &this) Native.sf_fade_hide(fade, &predicted, &corrected).Check();
        }

        /// <summary>Where to draw it, from the tick before at 0 to the present one at 1.</summary>
        public readonly Vec3 GetDrawn(Vec3 position, double fraction)
        {
            Vec3 drawn;
            fixed (Fade* fade = &this) Native.sf_fade_get_drawn(fade, &position, fraction, &drawn).Check();
            return drawn;
        }
    }
}
