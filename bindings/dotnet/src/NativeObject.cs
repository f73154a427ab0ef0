using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Something that the native library keeps. Objects can be disposed in any order, or left to the collector.</summary>
    public abstract class NativeObject : IDisposable
    {
        private Handle handle = Handle.None;

        private protected NativeObject()
        {
            uint found = Native.sf_abi_version();
            if (found != Native.AbiVersion)
                throw new NotSupportedException($"The library surefoot_c has ABI version {found}, but this binding needs {Native.AbiVersion}.");
        }

        /// <summary>Those that the native object may call. They live as long as any object that lists them.</summary>
        internal Callback[] Callbacks { get; private protected set; } = Array.Empty<Callback>();

        internal Handle Handle => handle.IsDisposed ? throw new ObjectDisposedException(GetType().Name) : handle;

        /// <summary>Frees it now, or as soon as the calls that are using it have returned.</summary>
        public void Dispose()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        protected virtual void Dispose(bool disposing)
        {
            if (!disposing || handle == Handle.None) return;
            handle.IsDisposed = true;
            handle.Dispose();
        }

        private protected void Adopt(Status status, IntPtr made, Func<IntPtr, Status> destroy)
        {
            status.Check();
            handle = new Handle(made, destroy);
        }
    }

    /// <summary>The runtime keeps it from being released during any call that it is passed to.</summary>
    internal sealed class Handle : SafeHandle
    {
        public static readonly Handle None = new(IntPtr.Zero, _ => Status.Ok);

        private readonly Func<IntPtr, Status> destroy;

        public Handle(IntPtr made, Func<IntPtr, Status> destroy) : base(IntPtr.Zero, ownsHandle: made != IntPtr.Zero)
        {
            this.destroy = destroy;
            SetHandle(made);
        }

        /// <summary>Unlike <c>IsClosed</c>, it does not wait for calls to return.</summary>
        public bool IsDisposed { get; set; }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => destroy(handle) == Status.Ok;
    }
}
