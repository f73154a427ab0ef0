using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    public unsafe partial struct MoverState : IEquatable<MoverState>
    {
        /// <summary>Enough for <see cref="Write"/>.</summary>
        public const int MaxBytes = (int)ByteLimit.StateBytes;

        private const int ModeStateBytes = 64;

        /// <summary>A character that starts, or is teleported, with the centre of its capsule here.</summary>
        public MoverState(Vec3 position) : this()
        {
            fixed (MoverState* state = &this) Native.sf_state_init(state, Size, &position).Check();
        }

        /// <summary>Relative to the ground while it is grounded, when setting ignores the vertical part: see <see cref="Mover.Launch"/>.</summary>
        public Vec3 Velocity
        {
            readonly get
            {
                Vec3 velocity;
                fixed (MoverState* state = &this) Native.sf_state_get_velocity(state, Size, &velocity).Check();
                return velocity;
            }
            set
            {
                fixed (MoverState* state = &this) Native.sf_state_set_velocity(state, Size, &value).Check();
            }
        }

        internal static uint Size => (uint)sizeof(MoverState);

        public static bool operator ==(in MoverState a, in MoverState b) => a.Equals(b);
        public static bool operator !=(in MoverState a, in MoverState b) => !a.Equals(b);

        /// <summary>Reads bytes that may come from anyone, and that hold just one state.</summary>
        public static MoverState Read(ReadOnlySpan<byte> bytes) => Read(bytes, null);

        /// <summary>Reads the state that the bytes start with.</summary>
        public static MoverState Read(ReadOnlySpan<byte> bytes, out int used)
        {
            used = 0;
            fixed (int* count = &used) return Read(bytes, (uint*)count);
        }

        /// <summary>Writes a compact form with a version, which reads back as the very same bits, and returns its length.</summary>
        public readonly int Write(Span<byte> bytes)
        {
            uint count;
            fixed (MoverState* state = &this)
            fixed (byte* first = bytes)
                Native.sf_state_write(state, Size, first, (uint)bytes.Length, &count).Check();
            return (int)count;
        }

        /// <summary>Throws for a number that is not finite, a negative timer, and a normal or rotation not of length 1.</summary>
        public readonly void Validate()
        {
            fixed (MoverState* state = &this) Native.sf_state_validate(state, Size).Check();
        }

        /// <summary>Whether they have the very same bits.</summary>
        public readonly bool Equals(MoverState other)
        {
            fixed (MoverState* state = &this)
                return new ReadOnlySpan<byte>(state, (int)Size).SequenceEqual(new ReadOnlySpan<byte>(&other, (int)Size));
        }

        public override readonly bool Equals(object? obj) => obj is MoverState other && Equals(other);
        public override readonly int GetHashCode() => Position.GetHashCode();

        internal readonly T ReadModeState<T>(int offset) where T : unmanaged
        {
            fixed (byte* bytes = ModeState) return MemoryMarshal.Read<T>(new ReadOnlySpan<byte>(bytes, ModeStateBytes).Slice(offset));
        }

        private static MoverState Read(ReadOnlySpan<byte> bytes, uint* used)
        {
            MoverState state;
            fixed (byte* first = bytes) Native.sf_state_read(first, (uint)bytes.Length, &state, Size, used).Check();
            return state;
        }
    }
}
