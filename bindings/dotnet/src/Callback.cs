using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Surefoot
{
    /// <summary>What a callback's <c>user</c> points to. It keeps an exception, which must not pass through native code.</summary>
    internal sealed unsafe class Callback
    {
        // Weak, so that a callback which refers to its owner does not keep it alive for ever.
        private GCHandle self;
        private Exception? failure;

        public Callback(object? target = null)
        {
            Target = target;
            self = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
        }

        ~Callback() => self.Free();

        public object? Target { get; set; }

        /// <summary>For a call that takes two callbacks and one <c>user</c>.</summary>
        public object? Second { get; set; }

        public void* User => (void*)GCHandle.ToIntPtr(self);

        public static Callback Of(void* user) => (Callback)GCHandle.FromIntPtr((IntPtr)user).Target!;

        public static T TargetOf<T>(void* user) where T : class => (T)Of(user).Target!;

        public static void Fail(void* user, Exception exception) => Interlocked.CompareExchange<Exception?>(ref Of(user).failure, exception, null);

        /// <summary>The address of a static method, which stays valid.</summary>
        public static IntPtr AddressOf<T>(T method) where T : Delegate
        {
            GCHandle.Alloc(method);
            return Marshal.GetFunctionPointerForDelegate(method);
        }

        public ExceptionDispatchInfo? TakeFailure() =>
            failure != null && Interlocked.Exchange<Exception?>(ref failure, null) is Exception taken ? ExceptionDispatchInfo.Capture(taken) : null;
    }

    /// <summary>Compilers that work ahead of time look for an attribute of this name on what native code calls.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
