using System;
using System.Linq;
using System.Reflection;
using HuddleAI.BearHunt;

namespace HuddleAI.Checks
{
    // No test framework is in Unity's profile, so every public method of `Tests` is a test.
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            switch (arguments.FirstOrDefault())
            {
                case "sample":
                    using (var hunt = new Hunt(arguments.Length > 1 ? ulong.Parse(arguments[1]) : 0))
                    {
                        foreach (var _ in hunt.Play(Console.Error.WriteLine)) { }
                        Console.WriteLine(hunt.Strategy.Hash.ToString("x16"));
                        return hunt.Glade.IsWon ? 0 : 1;
                    }
                case "requests":
                    Tests.RequestsAnsweredFramesLaterGiveTheSameStrategy();
                    Tests.AWrongFrameOrAnAbandonedRolloutChangesNothing();
                    return 0;
                case "layouts":
                    Console.Write(Layouts.AsCAssertions());
                    return 0;
                case "api":
                    foreach (var line in PublicApi.Lines()) Console.WriteLine(line);
                    return 0;
                case "tests":
                    foreach (var test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
                    {
                        Console.WriteLine(test.Name);
                        ((Action)test.CreateDelegate(typeof(Action)))();
                    }
                    return 0;
                default:
                    Console.Error.WriteLine("usage: Huddle.Checks sample [SEED] | requests | layouts | api | tests");
                    return 2;
            }
        }
    }
}
