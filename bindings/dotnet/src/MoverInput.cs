using System;

namespace Surefoot
{
    public unsafe partial struct MoverInput
    {
        /// <summary>Enough for <see cref="Write"/>.</summary>
        public const int MaxBytes = (int)ByteLimit.InputBytes;

        internal static uint Size => (uint)sizeof(MoverInput);

        /// <summary>Reads bytes that may come from anyone, and that hold just one input.</summary>
        public static MoverInput Read(ReadOnlySpan<byte> bytes) => Read(bytes, null);

        /// <summary>Reads the input that the bytes start with.</summary>
        public static MoverInput Read(ReadOnlySpan<byte> bytes, out int used)
        {
            used = 0;
            fixed (int* count = &used) return Read(bytes, (uint*)count);
        }

        /// <summary>Writes a compact form with a version, which reads back as the very same bits, and returns its length.</summary>
        public readonly int Write(Span<byte> bytes)
        {
            uint count;
            fixed (MoverInput* input = &this)
            fixed (byte* first = bytes)
                Native.sf_input_write(input, Size, first, (uint)bytes.Length, &count).Check();
            return (int)count;
        }

        /// <summary>Throws for a number that is not finite.</summary>
        public readonly void Validate()
        {
            fixed (MoverInput* input = &this) Native.sf_input_validate(input, Size).Check();
        }

        private static MoverInput Read(ReadOnlySpan<byte> bytes, uint* used)
        {
            MoverInput input;
            fixed (byte* first = bytes) Native.sf_input_read(first, (uint)bytes.Length, &input, Size, used).Check();
            return input;
        }
    }
}
