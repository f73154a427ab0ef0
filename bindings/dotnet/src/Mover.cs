using System;

namespace Surefoot
{
    /// <summary>Moves characters of one kind. It never changes, so any number of characters and threads can share one.</summary>
    public sealed unsafe class Mover : NativeObject
    {
        /// <summary>It copies the settings. There may be up to 8 modes, which are asked in this order.</summary>
        public Mover(MoverSettings? settings = null, params Mode[] modes)
        {
            Callbacks = Array.ConvertAll(Errors.NotNull(modes, nameof(modes)), mode => new Callback(Errors.NotNull(mode, nameof(modes))));
            using Call call = Call.Begin();
            NativeMode* given = call.Allocate<NativeMode>(modes.Length);
            for (int i = 0; i < modes.Length; ++i) given[i] = modes[i].ToNative(Callbacks[i]);
            NativeSettings raw = (settings ?? new MoverSettings()).Raw;
            Adopt(Native.sf_mover_create(&raw, given, (uint)modes.Length, out IntPtr made), made, Native.sf_mover_destroy);
        }

        /// <summary>A copy. To change them, make another mover from it.</summary>
        public MoverSettings GetSettings()
        {
            var settings = new MoverSettings();
            fixed (NativeSettings* raw = &settings.Raw) Native.sf_mover_get_settings(Handle, raw).Check();
            return settings;
        }

        /// <summary>The eye, up and the rest that follows from a state.</summary>
        public MoverView View(in MoverState state)
        {
            var view = new MoverView { Size = (uint)sizeof(MoverView) };
            fixed (MoverState* given = &state) Native.sf_mover_view(Handle, given, MoverState.Size, &view).Check();
            return view;
        }

        /// <summary>Does now what an input's Jump does at the start of a step, and says whether it jumped.</summary>
        public bool Jump(ref MoverState state)
        {
            byte jumped;
            fixed (MoverState* given = &state) Native.sf_mover_jump(Handle, given, MoverState.Size, &jumped).Check();
            return jumped != 0;
        }

        /// <summary>Does now what an input's Launch does at the start of a step.</summary>
        public void Launch(ref MoverState state, Vec3 velocity)
        {
            fixed (MoverState* given = &state) Native.sf_mover_launch(Handle, given, MoverState.Size, &velocity).Check();
        }

        /// <summary>What a character remembers for one of this mover's modes.</summary>
        public TState GetModeState<TState>(in MoverState state, Mode<TState> mode) where TState : unmanaged
        {
            int offset = 0;
            foreach (Callback callback in Callbacks)
            {
                if (callback.Target == mode) return state.ReadModeState<TState>(offset);
                offset += ((Mode)callback.Target!).StateSize;
            }
            throw new ArgumentException("Mode: is not one of this mover's", nameof(mode));
        }
    }
}
