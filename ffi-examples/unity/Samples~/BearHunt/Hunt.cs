using System;
using System.Collections.Generic;

namespace HuddleAI.BearHunt
{
    /// <summary>The whole loop, a frame at a time: fight, and after a loss huddle and fight again.</summary>
    public sealed class Hunt : IDisposable
    {
        private const int MaxFights = 5;
        private static readonly TimeSpan FrameBudget = TimeSpan.FromMilliseconds(2);

        private readonly Roster roster = Glade.Describe();
        private readonly Huddle huddle;

        public Hunt(ulong seed = 0)
        {
            using var goal = Goal.Victory();
            huddle = new Huddle(roster, goal);
            huddle.SetOptions(new LearnerOptions { Seed = seed, MaxSteps = Glade.MaxSteps, ImproveRollouts = 500 });

            // All that the player draws. When to run is left to the learner.
            Strategy = new Strategy(roster) { new Sap(Glade.Archer, SapAction.On(Glade.Shoot, Glade.Bear)).When(Measure.DistanceTo(Glade.Bear), 8) };
            huddle.SetHints(Strategy);
        }

        /// <summary>The real game.</summary>
        public Glade Glade { get; } = new Glade();

        public Strategy Strategy { get; private set; }

        /// <summary>Yields once a frame: true after a step of the real game, and false after a slice of learning.</summary>
        public IEnumerable<bool> Play(Action<string> say)
        {
            for (var fight = 1; ; fight++)
            {
                foreach (var step in Fight(seed: (ulong)fight * 7)) yield return step;
                say(Glade.IsWon ? "For real: won." : "For real: lost.");
                if (Glade.IsWon || fight == MaxFights) yield break;

                using var learner = huddle.Learner();
                using var lane = learner.Lane(new Glade());
                while (!lane.Run(FrameBudget)) yield return false;

                using var report = learner.Report();
                huddle.Keep(report);
                Strategy.Dispose();
                Strategy = report.Strategy();
                say($"In simulation: won {report.Estimate.Wins} of {report.Estimate.Games}.");
                say($"Forecast for real: {report.Forecast.WinRate * 100:F0}%. {report.Forecast.Advice}");
                foreach (var sap in Strategy) say($"  {sap.Origin}: {roster.Describe(sap)}");
            }
        }

        public void Dispose()
        {
            Strategy.Dispose();
            huddle.Dispose();
            roster.Dispose();
        }

        private IEnumerable<bool> Fight(ulong seed)
        {
            using var pilot = new Pilot(Strategy);
            using var frame = new Frame(roster);
            using var recorder = new Recorder(roster, Glade.MaxSteps + 1);
            var orders = new Order[Glade.Agents];
            Glade.Reset(seed, default);
            for (var step = 0; ; step++)
            {
                frame.Clear();
                Glade.Observe(frame);
                recorder.Record(frame);
                if (Glade.IsWon || Glade.IsLost || step == Glade.MaxSteps) break;
                pilot.Decide(frame, orders);
                orders[(int)Glade.Bear] = Glade.BearDecides();
                Glade.Step(orders);
                yield return true;
            }
            using var trace = recorder.Finish();
            huddle.AddTrace(trace);
        }
    }
}
