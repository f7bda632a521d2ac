using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using HuddleAI.BearHunt;

namespace HuddleAI.Checks
{
    // Before a domain reload, Unity sends OnDisable and nothing else.
    internal static partial class Tests
    {
        private const BindingFlags OfAnInstance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public static void TheSampleFreesItsHandlesInOnDisable()
        {
            var view = new BearHuntView();
            void Send(string message) => typeof(BearHuntView).GetMethod(message, OfAnInstance)!.Invoke(view, null);

            // Once in the middle of a fight, and once in the middle of a huddle.
            foreach (var awaited in new[] { typeof(Pilot), typeof(Lane) })
            {
                Send("OnEnable");
                for (var frame = 0; !HandlesOf(view).Any(awaited.IsInstanceOfType); frame++)
                {
                    True(frame < 1000, $"The sample never holds a {awaited}.");
                    Send("Update");
                }
                var held = HandlesOf(view);
                Send("OnDisable");
                Equal("", string.Join(", ", held.Where(handle => !handle.IsClosed)));
            }
        }

        public static void AWorkerCanBeStoppedAndAwaited()
        {
            var cancellation = new CancellationTokenSource();
            var started = new ManualResetEventSlim();
            var learner = Coached().Learner();
            var game = new Meddled(_ =>
            {
                started.Set();
                cancellation.Token.WaitHandle.WaitOne();
            });
            var task = learner.RunAsync(game, null, cancellation.Token);
            started.Wait();

            cancellation.Cancel();
            Task.WaitAny(task);
            learner.Dispose();
            True(task.IsCanceled && learner.IsClosed);
        }

        // The native objects in the sample's fields, which include the local variables of its iterators.
        private static List<Handle> HandlesOf(BearHuntView view)
        {
            var reached = new List<object> { view };
            for (var next = 0; next < reached.Count; next++)
            {
                var owner = reached[next];
                if (owner.GetType().Assembly != typeof(BearHuntView).Assembly) continue;
                foreach (var field in owner.GetType().GetFields(OfAnInstance))
                {
                    if (field.GetValue(owner) is { } value && !reached.Contains(value)) reached.Add(value);
                }
            }
            return reached.OfType<Handle>().ToList();
        }
    }
}
