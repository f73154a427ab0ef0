using System;

namespace Surefoot
{
    /// <summary>What a predicted character moves among: a world, a source, or both.</summary>
    public sealed unsafe class Surroundings
    {
        private static readonly IntPtr OnPlace = Callback.AddressOf<Native.PlaceFn>(RunPlace);

        public CollisionWorld? World { get; set; }
        public GeometrySource? Source { get; set; }
        /// <summary>Unless it is 0, surfaces with this owner are ignored.</summary>
        public ulong Self { get; set; }
        /// <summary>Puts what moves where it is at a tick. It is called before each step, replayed or not.</summary>
        public Action<ulong>? PlaceWorld { get; set; }

        internal NativeSurroundings ToNative(Call call) => new()
        {
            Size = (uint)sizeof(NativeSurroundings),
            Self = Self,
            World = call.Hold(World),
            Source = call.Hold(Source),
            PlaceWorld = PlaceWorld != null ? OnPlace : IntPtr.Zero,
            User = PlaceWorld != null ? call.Lend(PlaceWorld) : null,
        };

        [MonoPInvokeCallback(typeof(Native.PlaceFn))]
        private static void RunPlace(void* user, ulong tick)
        {
            try { Callback.TargetOf<Action<ulong>>(user)(tick); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }
    }

    /// <summary>One character that runs ahead of its server, and steps again when the server's state differs.</summary>
    /// <remarks>The state of tick T is the one after T steps, and the input of tick T leads from it to the next.</remarks>
    public sealed unsafe class Prediction : NativeObject
    {
        /// <summary>Starts from a state that the server had at <paramref name="tick"/>.</summary>
        public Prediction(Mover mover, MoverState state, ulong tick = 0, PredictionSettings? settings = null)
        {
            Callbacks = Errors.NotNull(mover, nameof(mover)).Callbacks;
            NativePredictionSettings raw = (settings ?? new PredictionSettings()).Raw;
            Adopt(Native.sf_prediction_create(mover.Handle, &state, MoverState.Size, tick, &raw, out IntPtr made), made,
                Native.sf_prediction_destroy);
        }

        public MoverState State
        {
            get
            {
                MoverState state;
                Native.sf_prediction_get_state(Handle, &state, MoverState.Size).Check();
                return state;
            }
        }

        public ulong Tick => GetTicks().Present;

        /// <summary>The latest tick whose state came from the server.</summary>
        public ulong ConfirmedTick => GetTicks().Confirmed;

        /// <summary>Takes one step with the input of the present tick. The report's contacts are in the stepper.</summary>
        public MoverReport Advance(Stepper stepper, Surroundings surroundings, MoverInput input)
        {
            using Call call = Call.Begin();
            NativeSurroundings around = Errors.NotNull(surroundings, nameof(surroundings)).ToNative(call);
            MoverReport report;
            call.End(Native.sf_prediction_advance(call.Use(this), Errors.NotNull(stepper, nameof(stepper)).Handle, &around, &input,
                MoverInput.Size, &report, (uint)sizeof(MoverReport)));
            return report;
        }

        /// <summary>Takes the server's state of a tick, in whatever order states arrive.</summary>
        public Reconciliation Reconcile(Stepper stepper, Surroundings surroundings, ulong tick, MoverState state)
        {
            using Call call = Call.Begin();
            NativeSurroundings around = Errors.NotNull(surroundings, nameof(surroundings)).ToNative(call);
            Reconciliation result;
            call.End(Native.sf_prediction_reconcile(call.Use(this), Errors.NotNull(stepper, nameof(stepper)).Handle, &around, tick, &state,
                MoverState.Size, &result));
            return result;
        }

        /// <summary>For the inputs from now on. Earlier ones are replayed with the mover that they had.</summary>
        public void SetMover(Mover mover)
        {
            Native.sf_prediction_set_mover(Handle, Errors.NotNull(mover, nameof(mover)).Handle).Check();
            if (mover.Callbacks.Length == 0 || Array.IndexOf(Callbacks, mover.Callbacks[0]) >= 0) return;
            var all = new Callback[Callbacks.Length + mover.Callbacks.Length];
            Callbacks.CopyTo(all, 0);
            mover.Callbacks.CopyTo(all, Callbacks.Length);
            Callbacks = all;
        }

        /// <summary>The input of a tick from the confirmed one on, for sending again.</summary>
        public MoverInput GetInput(ulong tick)
        {
            MoverInput input;
            Native.sf_prediction_get_input(Handle, tick, &input, MoverInput.Size).Check();
            return input;
        }

        /// <summary>Where to draw the character, from the tick before at 0 to the present one at 1.</summary>
        public Vec3 GetVisualPosition(double fraction)
        {
            Vec3 position;
            Native.sf_prediction_get_visual_position(Handle, fraction, &position).Check();
            return position;
        }

        private (ulong Present, ulong Confirmed) GetTicks()
        {
            ulong present, confirmed;
            Native.sf_prediction_get_ticks(Handle, &present, &confirmed).Check();
            return (present, confirmed);
        }
    }
}
