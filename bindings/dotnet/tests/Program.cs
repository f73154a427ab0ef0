using System;
using System.Linq;
using System.Reflection;

namespace Surefoot.Tests
{
    /// <summary>Runs each public method of each class whose name ends in Tests, on any runtime and with no package.</summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            if (args.Length == 1 && args[0] == "hills") return Hills.PrintChecksum();
            if (args.Length == 2 && args[0] == "cost") return Cost.Compare(args[1]);

            MethodInfo[] tests = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} tests passed.");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{test.DeclaringType!.Name}.{test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }
}
