using System;

namespace Surefoot
{
    /// <summary>A way to move of your own. Derive from <see cref="Mode{TState}"/>.</summary>
    public abstract unsafe class Mode
    {
        private static readonly IntPtr OnStep = Callback.AddressOf<Native.ModeFn>(RunStep);

        private protected Mode(int stateSize) => StateSize = stateSize;

        internal int StateSize { get; }

        internal NativeMode ToNative(Callback callback) =>
            new() { Size = (uint)sizeof(NativeMode), StateSize = (uint)StateSize, Step = OnStep, User = callback.User };

        private protected abstract bool StepBytes(Motor motor, ref MoverInput input, void* state);

        [MonoPInvokeCallback(typeof(Native.ModeFn))]
        private static int RunStep(void* user, IntPtr motor, MoverInput* input, void* state)
        {
            try { return Callback.TargetOf<Mode>(user).StepBytes(new Motor(motor), ref *input, state) ? 1 : 0; }
            catch (Exception exception) { Callback.Fail(user, exception); }
            return 0;
        }
    }

    /// <summary>A way to move of your own.</summary>
    /// <typeparam name="TState">What each character remembers for it, starting as zeros. A mover's modes have 64 bytes in all.</typeparam>
    public abstract unsafe class Mode<TState> : Mode where TState : unmanaged
    {
        protected Mode() : base(sizeof(TState)) { }

        /// <summary>Returns true if it has moved the character. Otherwise the next mode gets the input, and at last the built-in ones.</summary>
        /// <remarks>It must depend only on its arguments, and is called from all of a stepper's threads.</remarks>
        protected abstract bool Move(Motor motor, ref MoverInput input, ref TState state);

        private protected sealed override bool StepBytes(Motor motor, ref MoverInput input, void* state) =>
            Move(motor, ref input, ref *(TState*)state);
    }
}
