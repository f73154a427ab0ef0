using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Characters, as arrays of yours that are used in place. Each that is given has an element for each state.</summary>
    public ref struct Batch
    {
        /// <summary>What they move among: a world, a source, or both.</summary>
        public CollisionWorld? World { get; set; }
        public GeometrySource? Source { get; set; }
        /// <summary>One for all of them.</summary>
        public Mover? Mover { get; set; }
        /// <summary>In place of <see cref="Mover"/>, one for each.</summary>
        public ReadOnlySpan<Mover> Movers { get; set; }
        public Span<MoverState> States { get; set; }
        /// <summary>Riding and driving need none.</summary>
        public ReadOnlySpan<MoverInput> Inputs { get; set; }
        /// <summary>Optional. Contacts are kept only with reports.</summary>
        public Span<MoverReport> Reports { get; set; }
        /// <summary>Optional. A solid character names a capsule of <see cref="SurfaceKind.Character"/>, which has an owner of its own.</summary>
        public ReadOnlySpan<SurfaceId> Capsules { get; set; }
        /// <summary>Optional, in place of capsules. Each ignores the surfaces that have its owner, and they step on the calling thread.</summary>
        public ReadOnlySpan<ulong> Owners { get; set; }
    }

    /// <summary>Does all the moving of the character at <paramref name="index"/>.</summary>
    public delegate void Driver(Motor motor, int index);

    /// <summary>Steps characters. It is working memory for one thread at a time, and never changes a result.</summary>
    public sealed unsafe class Stepper : NativeObject
    {
        private static readonly IntPtr OnDrive = Callback.AddressOf<Native.DriveFn>(RunDrive);

        private Contact[] contacts = Array.Empty<Contact>();
        private BodyImpulse[] impulses = Array.Empty<BodyImpulse>();

        public Stepper(Executor? executor = null, StepperOptions options = StepperOptions.None)
        {
            if (executor != null) Callbacks = executor.Callbacks;
            Adopt(Native.sf_stepper_create(executor?.Handle ?? Handle.None, (uint)options, out IntPtr made), made, Native.sf_stepper_destroy);
        }

        private enum Phase { Step, Walk, Ride, Drive }

        /// <summary>What was in the way in its last call, in the order of the characters. Copy what you keep past the next.</summary>
        public ReadOnlySpan<Contact> Contacts => CopyContacts(0, null);

        /// <summary>What to apply to your bodies after its last call. Copy what you keep past the next.</summary>
        public ReadOnlySpan<BodyImpulse> Impulses => CopyImpulses(0, null);

        /// <summary>One character's part of <see cref="Contacts"/>.</summary>
        public ReadOnlySpan<Contact> ContactsOf(in MoverReport report) => CopyContacts(report.FirstContact, report.ContactCount);

        /// <summary>One character's part of <see cref="Impulses"/>.</summary>
        public ReadOnlySpan<BodyImpulse> ImpulsesOf(in MoverReport report) => CopyImpulses(report.FirstImpulse, report.ImpulseCount);

        /// <summary>Advances one character by <paramref name="dt"/> seconds. Move platforms first.</summary>
        public MoverReport Step(CollisionWorld world, Mover mover, ref MoverState state, MoverInput input, double dt)
        {
            MoverReport report = default;
            Step(new Batch
            {
                World = Errors.NotNull(world, nameof(world)),
                Mover = Errors.NotNull(mover, nameof(mover)),
                States = MemoryMarshal.CreateSpan(ref state, 1),
                Inputs = new ReadOnlySpan<MoverInput>(&input, 1),
                Reports = new Span<MoverReport>(&report, 1),
            }, dt);
            return report;
        }

        /// <summary>Advances each character by <paramref name="dt"/> seconds: it rides and then walks. Move platforms first.</summary>
        public void Step(Batch batch, double dt) => Run(Phase.Step, batch, dt, null);

        /// <summary>The half of a step in which characters move by themselves.</summary>
        public void Walk(Batch batch, double dt) => Run(Phase.Walk, batch, dt, null);

        /// <summary>The half in which they are carried and shoved by surfaces that have moved.</summary>
        public void Ride(Batch batch, double dt) => Run(Phase.Ride, batch, dt, null);

        /// <summary>A step for a game that owns its velocity. It goes one by one on the calling thread, and takes no capsules.</summary>
        public void Drive(Batch batch, double dt, Driver driver) => Run(Phase.Drive, batch, dt, Errors.NotNull(driver, nameof(driver)));

        private static void RequireEmptyOrLength(int length, int count, string name)
        {
            if (length != 0) Errors.RequireLength(length, count, name);
        }

        // A span of the library's own memory would dangle after the next step.
        private static ReadOnlySpan<T> CopyPart<T>(T* all, uint total, uint first, uint count, ref T[] copies, string name) where T : unmanaged
        {
            if (count == 0) return default;
            if ((ulong)first + count > total) throw new ArgumentException("Report: is not from this stepper's last call", name);
            if (copies.Length < total) copies = new T[2 * total];
            Span<T> part = copies.AsSpan((int)first, (int)count);
            new ReadOnlySpan<T>(all + first, (int)count).CopyTo(part);
            return part;
        }

        [MonoPInvokeCallback(typeof(Native.DriveFn))]
        private static void RunDrive(void* user, IntPtr motor, uint index)
        {
            try { Callback.TargetOf<Driver>(user)(new Motor(motor), (int)index); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }

        private ReadOnlySpan<Contact> CopyContacts(uint first, uint? count)
        {
            using Call call = Call.Begin();
            call.Hold(this);
            Contact* all;
            uint total;
            Native.sf_stepper_contacts(Handle, &all, &total).Check();
            return CopyPart(all, total, first, count ?? total, ref contacts, "report");
        }

        private ReadOnlySpan<BodyImpulse> CopyImpulses(uint first, uint? count)
        {
            using Call call = Call.Begin();
            call.Hold(this);
            BodyImpulse* all;
            uint total;
            Native.sf_stepper_impulses(Handle, &all, &total).Check();
            return CopyPart(all, total, first, count ?? total, ref impulses, "report");
        }

        private void Run(Phase phase, Batch batch, double dt, Driver? driver)
        {
            int count = batch.States.Length;
            if (phase is Phase.Step or Phase.Walk) Errors.RequireLength(batch.Inputs.Length, count, "inputs");
            RequireEmptyOrLength(batch.Inputs.Length, count, "inputs");
            RequireEmptyOrLength(batch.Movers.Length, count, "movers");
            RequireEmptyOrLength(batch.Reports.Length, count, "reports");
            RequireEmptyOrLength(batch.Capsules.Length, count, "capsules");
            RequireEmptyOrLength(batch.Owners.Length, count, "owners");

            using Call call = Call.Begin();
            fixed (MoverState* states = batch.States)
            fixed (MoverInput* inputs = batch.Inputs)
            fixed (MoverReport* reports = batch.Reports)
            fixed (SurfaceId* capsules = batch.Capsules)
            fixed (ulong* owners = batch.Owners)
            {
                var raw = new NativeBatch
                {
                    Size = (uint)sizeof(NativeBatch),
                    StateSize = MoverState.Size,
                    InputSize = MoverInput.Size,
                    ReportSize = (uint)sizeof(MoverReport),
                    Count = (uint)count,
                    World = call.Hold(batch.World),
                    Source = call.Hold(batch.Source),
                    Mover = call.Hold(batch.Mover),
                    Movers = call.HoldAll(batch.Movers),
                    States = states,
                    Inputs = inputs,
                    Reports = reports,
                    Capsules = capsules,
                    Owners = owners,
                };
                Handle stepper = call.Use(this);
                call.End(phase switch
                {
                    Phase.Step => Native.sf_step(stepper, &raw, dt),
                    Phase.Walk => Native.sf_walk(stepper, &raw, dt),
                    Phase.Ride => Native.sf_ride(stepper, &raw, dt),
                    _ => Native.sf_drive(stepper, &raw, dt, OnDrive, call.Lend(driver!)),
                });
            }
        }
    }
}
