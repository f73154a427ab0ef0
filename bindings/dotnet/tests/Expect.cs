using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Surefoot.Tests
{
    internal static class Expect
    {
        public static void True(bool condition, [CallerLineNumber] int line = 0) => Equal(true, condition, line);

        public static void Equal<T>(T wanted, T found, [CallerLineNumber] int line = 0)
        {
            if (!EqualityComparer<T>.Default.Equals(wanted, found)) throw Failure(wanted, found, line);
        }

        public static void Near(double wanted, double found, double within = 1e-6, [CallerLineNumber] int line = 0)
        {
            if (!(Math.Abs(wanted - found) <= within)) throw Failure(wanted, found, line);
        }

        public static void Near(Vec3 wanted, Vec3 found, double within = 1e-6, [CallerLineNumber] int line = 0)
        {
            if (!((wanted - found).Length <= within)) throw Failure(wanted, found, line);
        }

        public static T Throws<T>(string words, Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown.Message.Contains(words, StringComparison.Ordinal) ? thrown : throw Failure(words, thrown.Message, line);
            }
            throw Failure(typeof(T).Name, "no exception", line);
        }

        private static FailedException Failure(object? wanted, object? found, int line) => new($"line {line}: wanted {wanted}, but found {found}");

        private sealed class FailedException : Exception
        {
            public FailedException(string message) : base(message) { }
        }
    }
}
