using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>What one native call borrows: objects, delegates and memory. It is used again, so it makes no garbage.</summary>
    internal sealed unsafe class Call : IDisposable
    {
        [ThreadStatic] private static Call? firstFree;

        private readonly List<Handle> held = new();
        private readonly List<Callback> watched = new();
        private readonly List<Callback> lendable = new();
        private readonly List<IntPtr> blocks = new();
        private int lentCount;
        private Call? nextFree;

        public static Call Begin()
        {
            Call call = firstFree ?? new Call();
            firstFree = call.nextFree;
            return call;
        }

        /// <summary>For an object that is an argument, and that may call back.</summary>
        public Handle Use(NativeObject? used)
        {
            if (used == null) return Handle.None;
            foreach (Callback callback in used.Callbacks) watched.Add(callback);
            return used.Handle;
        }

        /// <summary>For an object in a struct or an array, which the runtime does not hold.</summary>
        public IntPtr Hold(NativeObject? used)
        {
            if (used == null) return IntPtr.Zero;
            Handle handle = Use(used);
            bool isAdded = false;
            handle.DangerousAddRef(ref isAdded);
            held.Add(handle);
            return handle.DangerousGetHandle();
        }

        public IntPtr* HoldAll<T>(ReadOnlySpan<T> all) where T : NativeObject
        {
            IntPtr* pointers = Allocate<IntPtr>(all.Length);
            for (int i = 0; i < all.Length; ++i) pointers[i] = i > 0 && all[i] == all[i - 1] ? pointers[i - 1] : Hold(all[i]);
            return pointers;
        }

        /// <summary>The <c>user</c> for callbacks that last as long as this call.</summary>
        public void* Lend(object target, object? second = null)
        {
            if (lentCount == lendable.Count) lendable.Add(new Callback());
            Callback callback = lendable[lentCount++];
            (callback.Target, callback.Second) = (target, second);
            watched.Add(callback);
            return callback.User;
        }

        public T* Allocate<T>(int count) where T : unmanaged
        {
            if (count == 0) return null;
            IntPtr block = Marshal.AllocHGlobal((IntPtr)((long)count * sizeof(T)));
            blocks.Add(block);
            return (T*)block;
        }

        public T* Copy<T>(ReadOnlySpan<T> values) where T : unmanaged
        {
            T* copy = Allocate<T>(values.Length);
            values.CopyTo(new Span<T>(copy, values.Length));
            return copy;
        }

        /// <summary>Throws what a callback threw, or else the call's own failure.</summary>
        public void End(Status status)
        {
            ExceptionDispatchInfo? first = null;
            foreach (Callback callback in watched)
            {
                ExceptionDispatchInfo? failure = callback.TakeFailure();
                first ??= failure;
            }
            first?.Throw();
            status.Check();
        }

        public void Dispose()
        {
            foreach (Handle handle in held) handle.DangerousRelease();
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
            for (; lentCount > 0; --lentCount) lendable[lentCount - 1].Target = lendable[lentCount - 1].Second = null;
            held.Clear();
            watched.Clear();
            blocks.Clear();
            nextFree = firstFree;
            firstFree = this;
        }
    }

    /// <summary>Room for a list that the C API gives. Repeat the call while <see cref="Grew"/>.</summary>
    internal unsafe ref struct Listing<T> where T : unmanaged
    {
        private const int UsualCapacity = 32;

        private readonly Call call;

        public Listing(Call call)
        {
            this.call = call;
            Items = call.Allocate<T>(UsualCapacity);
            Capacity = UsualCapacity;
            Count = call.Allocate<uint>(1);
        }

        public T* Items { get; private set; }
        public uint Capacity { get; private set; }
        public uint* Count { get; }

        public bool Grew(Status status)
        {
            call.End(status == Status.BufferTooSmall ? Status.Ok : status);
            if (status == Status.Ok) return false;
            Capacity = *Count;
            Items = call.Allocate<T>(checked((int)Capacity));
            return true;
        }

        public readonly T[] ToArray() => new ReadOnlySpan<T>(Items, (int)*Count).ToArray();
    }
}
