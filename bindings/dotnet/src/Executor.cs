using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Surefoot
{
    /// <summary>Must call <paramref name="run"/> for each index below <paramref name="count"/>, on any threads, and wait for all.</summary>
    public delegate void ParallelFor(int count, Action<int> run);

    /// <summary>Where parallel work runs. No result depends on it. Steppers and casts may share one.</summary>
    public sealed unsafe class Executor : NativeObject
    {
        private static readonly IntPtr OnParallel = Callback.AddressOf<Native.ParallelFn>(RunParallel);

        /// <summary>A pool of threads of its own, counting the caller. 0 is one for each processor.</summary>
        public Executor(int threads = 0) =>
            Adopt(Native.sf_executor_create_pool(Errors.Count(threads, nameof(threads)), out IntPtr made), made, Native.sf_executor_destroy);

        /// <summary>Your own job system, which is given at most <paramref name="concurrency"/> tasks at once.</summary>
        public Executor(int concurrency, ParallelFor parallel)
        {
            Callbacks = new[] { new Callback(Errors.NotNull(parallel, nameof(parallel))) };
            Adopt(Native.sf_executor_create(Errors.Count(concurrency, nameof(concurrency)), OnParallel, Callbacks[0].User, out IntPtr made),
                made, Native.sf_executor_destroy);
        }

        [MonoPInvokeCallback(typeof(Native.ParallelFn))]
        private static void RunParallel(void* user, uint count, IntPtr run, void* task)
        {
            var tasks = new Tasks(run, task);
            try { Callback.TargetOf<ParallelFor>(user)((int)count, tasks.Run); }
            catch (Exception exception) { Callback.Fail(user, exception); }
            tasks.Close();
        }

        /// <summary>Keeps a job system that returns early from running tasks whose memory is gone.</summary>
        private sealed class Tasks
        {
            private readonly Native.TaskFn run;
            private readonly void* task;
            private int running;
            private bool isClosed;

            public Tasks(IntPtr run, void* task)
            {
                this.run = Marshal.GetDelegateForFunctionPointer<Native.TaskFn>(run);
                this.task = task;
            }

            public void Run(int index)
            {
                lock (this)
                {
                    if (isClosed) return; // The library runs whatever was left.
                    ++running;
                }
                run(task, (uint)index);
                lock (this)
                {
                    if (--running == 0) Monitor.Pulse(this);
                }
            }

            public void Close()
            {
                lock (this)
                {
                    isClosed = true;
                    while (running > 0) Monitor.Wait(this);
                }
            }
        }
    }
}
