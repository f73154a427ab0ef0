using System;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Surefoot
{
    /// <summary>Turns the C API's failures into .NET's exceptions.</summary>
    internal static unsafe class Errors
    {
        public static void Check(this Status status)
        {
            if (status != Status.Ok) throw Describe(status);
        }

        public static T NotNull<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);

        public static uint Count(int value, string name) =>
            value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, "It must not be negative.");

        public static void RequireLength(int length, long wanted, string name)
        {
            if (length != wanted) throw new ArgumentException($"{Text.Pascal(name)}: must have {wanted} elements, but has {length}", name);
        }

        private static Exception Describe(Status status)
        {
            string field = Text.Read(Native.sf_last_error_field()), name = Text.Pascal(field);
            string message = name + Text.Read(Native.sf_last_error()).Substring(field.Length);
            return status switch
            {
                Status.InvalidArgument or Status.BufferTooSmall =>
                    new ArgumentException(message, name.Length == 0 ? null : char.ToLowerInvariant(name[0]) + name.Substring(1)),
                Status.Unsupported => new NotSupportedException(message),
                Status.OutOfMemory => new InsufficientMemoryException(message),
                _ => new InvalidOperationException(message),
            };
        }
    }

    /// <summary>Converts texts and names between C and C#.</summary>
    internal static unsafe class Text
    {
        public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        /// <summary>C would cut a text short at a zero.</summary>
        public static string Whole(string text, string name) =>
            Errors.NotNull(text, name).Contains('\0') ? throw new ArgumentException("It must not hold the character 0.", name) : text;

        public static string Pascal(string name) =>
            Regex.Replace(name, @"(?:^|_|(?<=\.))([a-z])", match => match.Groups[1].Value.ToUpperInvariant());

        public static string Snake(string name) => Regex.Replace(name, "(?<!^)[A-Z]", "_$0").ToLowerInvariant();
    }
}
