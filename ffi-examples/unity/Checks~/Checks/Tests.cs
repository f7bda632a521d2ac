using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using System.Threading;
using HuddleAI.BearHunt;

namespace HuddleAI.Checks
{
    internal static partial class Tests
    {
        private static readonly Roster Roster = Glade.Describe();

        public static void DecidingAndRecordingMakeNoGarbage()
        {
            var (game, orders) = (new Glade(), new Order[Glade.Agents]);
            var (pilot, frame, recorder) = (new Pilot(Hints()), new Frame(Roster), new Recorder(Roster, 2000));
            Equal(0, Garbage(() =>
            {
                game.Reset(1, default);
                frame.Clear();
                game.Observe(frame);
                recorder.Record(frame);
                pilot.Decide(frame, orders);
            }));
            True(Garbage(() => GC.KeepAlive(new object())) > 0);
        }

        public static void LearningMakesNoGarbage()
        {
            var huddle = Coached();
            // The search stops once it wins steadily, so a long estimate keeps the run going.
            huddle.SetOptions(new LearnerOptions { MaxRollouts = uint.MaxValue, ImproveRollouts = uint.MaxValue, EstimateSeeds = 4096 });
            var (learner, game) = (huddle.Learner(), new Meddled());
            var lane = learner.Lane(game);
            Equal(0, Garbage(() => True(!lane.Run(10) && !lane.Run(TimeSpan.Zero) && learner.Progress.Fraction < 1, "the run goes on")));
            True(game.Steps > 1000);
        }

        public static void CollectionsDuringCallbacksChangeNothing()
        {
            // Nothing but the call itself keeps the huddle, the learner or the lane alive.
            var collections = 0;
            var game = new Meddled(step =>
            {
                if (step % 500 != 0) return;
                GC.Collect();
                GC.WaitForPendingFinalizers();
                collections++;
            });
            Equal(LearnedHash(), Coached().Learn(game).Strategy().Hash);
            True(Coached().Learner().Lane(game).Run(long.MaxValue) && collections > 20);
        }

        public static void AnExceptionInACallbackReachesTheCallerAndTheRunGoesOn()
        {
            var thrown = new FormatException("the game broke");
            var learner = Coached().Learner();
            var lane = learner.Lane(new Meddled(step => { if (step == 300) BreakTheGame(thrown); }));
            var caught = Throws<FormatException>(() => lane.Run(long.MaxValue));
            Equal(thrown, caught);
            True(caught.StackTrace.Contains(nameof(BreakTheGame)), caught.StackTrace);
            True(lane.Run(long.MaxValue));
            Equal(LearnedHash(), learner.Report().Strategy().Hash);
        }

        public static void UseAfterDisposeThrows()
        {
            var (hints, frame) = (Hints(), new Frame(Roster));
            var pilot = new Pilot(hints);
            hints.Dispose();
            Throws<ObjectDisposedException>(() => hints.ToJson());
            pilot.Reset();
            frame.Dispose();
            Throws<ObjectDisposedException>(() => pilot.Decide(frame, new Order[Glade.Agents]));
        }

        public static void ACallbackCannotKeepItsFrameOrRunItsOwnLane()
        {
            Lane lane = null!;
            var game = new Meddled(_ => lane.Run(1));
            lane = Coached().Learner().Lane(game);
            Equal(ErrorKind.Busy, Throws<HuddleException>(() => lane.Run(long.MaxValue)).Kind);
            Equal(ErrorKind.Null, Throws<HuddleException>(() => game.Lent!.Clear()).Kind);
        }

        public static void StructsAndEnumsMatchTheRawLayer()
        {
            foreach (var (mirror, raw) in Layouts.Mirrors)
                Equal($"{raw}: {string.Join(" ", Layouts.Numbers(raw))}", $"{raw}: {string.Join(" ", Layouts.Numbers(mirror))}");
            foreach (var (type, prefix) in Layouts.Enums)
            {
                foreach (var name in Enum.GetNames(type))
                {
                    var constant = $"HUDDLE_{prefix}{Regex.Replace(name.Replace("Normal", "Default"), "[A-Z]", "_$0").ToUpperInvariant()}";
                    var wanted = typeof(Raw).GetField(constant, BindingFlags.Static | BindingFlags.NonPublic | BindingFlags.Public)?.GetValue(null);
                    Equal($"{constant} {wanted}", $"{constant} {(int)Enum.Parse(type, name)}");
                }
            }
        }

        public static void ADecimalCommaChangesNothing()
        {
            string Everything()
            {
                var strategy = Strategy.FromJson(Roster, Coached().Learn(new Glade()).Strategy().ToJson());
                return strategy.ToJson() + string.Concat(strategy.Select(Roster.Describe));
            }
            var (plain, before) = (Everything(), CultureInfo.CurrentCulture);
            var comma = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            (comma.NumberFormat.NumberDecimalSeparator, comma.NumberFormat.NumberGroupSeparator) = (",", ".");
            CultureInfo.CurrentCulture = comma;
            Equal("7,5", 7.5.ToString());
            Equal(plain, Everything());
            True(plain.Contains("7.5"));
            CultureInfo.CurrentCulture = before;
        }

        public static void AWorkerReportsProgressAndCanBeCancelledAndResumed()
        {
            var (learner, cancel, stages) = (Coached().Learner(), new CancellationTokenSource(), new List<Stage>());
            var task = learner.RunAsync(new Meddled(step => { if (step == 2000) cancel.Cancel(); }), null, cancel.Token);
            Throws<OperationCanceledException>(() => task.GetAwaiter().GetResult());
            var resumed = Learner.FromBytes(Roster, learner.ToBytes());
            Equal(LearnedHash(), resumed.RunAsync(new Glade(), new Listener(stages)).Result.Strategy().Hash);
            True(stages.Count > 2 && stages.Last() == Stage.Done);
        }

        public static void WorkersLeaveThePoolToTheGameAndOutliveOneThatThrows()
        {
            using var learner = Coached().Learner();
            var crashing = learner.RunAsync(new Meddled(step => { if (step == 25) throw new FormatException(); }));
            Throws<FormatException>(() => crashing.GetAwaiter().GetResult());
            var first = learner.RunAsync(new Meddled(_ => True(!Thread.CurrentThread.IsThreadPoolThread)));
            var second = learner.RunAsync(new Meddled(_ => True(!Thread.CurrentThread.IsThreadPoolThread)));
            Equal(LearnedHash(), first.Result.Strategy().Hash);
            Equal(LearnedHash(), second.Result.Strategy().Hash);
        }

        public static void ErrorsCarryTheLibrarysMessage()
        {
            var error = Throws<HuddleException>(() => Strategy.FromJson(Roster, "{\"saps\": [{\"agent\": \"Zoë\", \"do\": null}]}"));
            True(error.Kind == ErrorKind.Missing && error.Message.Contains("'Zoë'") && error.Message.Contains("'Rowan'"), error.Message);
            Equal(ErrorKind.Format, Throws<HuddleException>(() => Huddle.FromBytes(Roster, default)).Kind);
            Throws<HuddleException>(() => new Frame(Roster).Agent(0, Status.Ready).Set(Glade.Position, new Value(1, 0, 2)));
            Throws<ArgumentException>(() => new SchemaBuilder().Feature("a\0b", FeatureKind.Flag));

            var dropped = new List<string>();
            Equal(0, Strategy.FromJson(Roster, "{\"saps\": [{\"agent\": \"Zoë\", \"do\": null}]}", dropped).Count);
            True(dropped.Single().Contains("Zoë"));
        }

        public static void ASaveFindsWhatWasRenamed()
        {
            var words = new SchemaBuilder();
            var hero = words.Class("hero", default, new[] { words.Action("rest", Targeting.None) });
            words.Renamed("nap", "rest");
            var cast = new RosterBuilder(words.Build());
            cast.Member("Zoë", hero);
            cast.Renamed("Zoe", "Zoë");
            var json = Strategy.FromJson(cast.Build(), "{\"saps\": [{\"agent\": \"Zoe\", \"do\": \"nap\"}]}").ToJson();
            True(json.Contains("\"agent\": \"Zoë\", \"do\": \"rest\""), json);
        }

        public static void AnEditorCanReadAndChangeEverything()
        {
            var huddle = Coached();
            var report = huddle.Learn(new Glade());
            var strategy = report.Strategy();
            True(report.Solved && report.Shortfall() == null && report.Saps().All(sap => sap.Fires > 0));
            var copy = new Strategy(Roster);
            foreach (var sap in strategy) copy.Add(sap);
            Equal(strategy.ToJson(), copy.ToJson());

            var (pilot, frame) = (new Pilot(strategy), new Frame(Roster));
            pilot.Replay(report.Preview(), 0, frame);
            Equal(17, frame.Value((AgentId)1, Glade.Position).Y);
            Equal(2, pilot.Explain(frame, 0).Situation.Length);
            pilot.Replay(report.Preview(), 4, frame);
            var fired = pilot.Explain(frame, 0).Fired!;
            True(Math.Abs(fired.Shares.Sum(share => share.Distance) - fired.Distance) < 1e-4);

            var loaded = Huddle.FromBytes(Roster, huddle.ToBytes());
            Equal(report.Estimate.Wins, loaded.History().Single().Wins);
            True(loaded.View().Knows(Fact.Action((ClassId)1, Glade.Maul)) && !new View(Roster, 1).Knows(Fact.Agent(Glade.Bear)));
            True(report.Surprises(loaded.View().Trace(0)).Length < loaded.View().Trace(0).FrameCount);
            Equal(strategy.Hash, strategy.CarryOver(Roster, out var left).Hash);
            Equal(0, left.Length);

            huddle.SetOptions(new LearnerOptions { MaxSteps = 3, MaxRollouts = 200 });
            var shortfall = huddle.Learn(new Glade()).Shortfall()!;
            Equal((Ending.OutOfSteps, false), (shortfall.Ending, shortfall.Broken.HasValue));
            var unmet = shortfall.Unmet.Single();
            Equal(ConditionKind.Dead, huddle.Goal().Conditions()[unmet.Condition].Kind);
            var (slot, schema) = (Roster.Slot(unmet.Agent), Roster.Schema());
            Equal(("bear", "beast", Side.Enemy), (Roster.Name(unmet.Agent), schema.Name(slot.Class), slot.Side));
            True(schema.Actions(slot.Class).Select(schema.Name).Contains("maul"));
            True(schema.Features(slot.Class).Contains(Glade.Position));
        }

        public static void AForecastTellsAWinningPlanFromAHopelessOne()
        {
            var huddle = Coached();
            var report = huddle.Learn(new Glade());
            var winning = report.Forecast;
            True(winning.Verdict != Verdict.Unlikely && !report.IsHintsAlone, winning.Advice);
            True(winning.Low < winning.WinRate && winning.WinRate <= winning.High);
            huddle.SetOptions(new LearnerOptions { MaxSteps = 3, MaxRollouts = 200 });
            var hopeless = huddle.Learn(new Glade()).Forecast;
            Equal((Verdict.Unlikely, 0f), (hopeless.Verdict, hopeless.WinRate));
            True(hopeless.Advice.Contains("Add a hint"), hopeless.Advice);
        }

        public static void CategoriesKeepTheirNames()
        {
            var words = new SchemaBuilder();
            var mood = words.WorldFeature("météo", FeatureKind.Category("pluie", "gelée"));
            var idler = words.Class("idler", default, default);
            var cast = new RosterBuilder(words.Build());
            var solo = cast.Member("solo", idler);
            var strategy = new Strategy(cast.Build()) { new Sap(solo, SapAction.Wait).When(Measure.World(mood), 1) };
            True(strategy.ToJson().Contains("\"météo\": \"gelée\""), strategy.ToJson());
        }

        public static void TheHostCheckFindsAnUnsteadyGame()
        {
            Equal(null, Host.Check(Roster, new Glade()));
            Meddled game = null!;
            game = new Meddled(step => game.Glade.Healths[0] = 100 - step % 7);
            var fault = Host.Check(Roster, game, new CheckOptions { MaxSteps = 20 })!;
            Equal("health", Roster.Schema().Name(fault.Feature));
            True(fault.Agent == 0 && fault.ToString().Contains("health"), fault.ToString());
        }

        // An inlined method is missing from stack traces, and what .NET inlines depends on timing.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void BreakTheGame(Exception exception) => throw exception;

        private static Strategy Hints() =>
            new Strategy(Roster) { new Sap(Glade.Archer, SapAction.On(Glade.Shoot, Glade.Bear)) { Note = "é" }.When(Measure.DistanceTo(Glade.Bear), 7.5f) };

        // A huddle that has seen the hints lose one fight.
        private static Huddle Coached()
        {
            var (huddle, game, orders) = (new Huddle(Roster, Goal.Victory()), new Glade(), new Order[Glade.Agents]);
            var (pilot, frame, recorder) = (new Pilot(Hints()), new Frame(Roster), new Recorder(Roster, Glade.MaxSteps));
            for (game.Reset(3, default); ; game.Step(orders))
            {
                frame.Clear();
                game.Observe(frame);
                recorder.Record(frame);
                if (game.IsLost) break;
                pilot.Decide(frame, orders);
                orders[(int)Glade.Bear] = game.BearDecides();
            }
            huddle.AddTrace(recorder.Finish());
            huddle.SetHints(Hints());
            huddle.SetOptions(new LearnerOptions { MaxSteps = Glade.MaxSteps, ImproveRollouts = 1500 });
            return huddle;
        }

        private static ulong LearnedHash() => Coached().Learn(new Glade()).Strategy().Hash;

        // The bytes that a thousand calls allocate, once the first few hundred have warmed everything up.
        private static long Garbage(Action action)
        {
            for (var call = 0; call < 300; call++) action();
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var call = 0; call < 1000; call++) action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        private static void True(bool holds, string what = "")
        {
            if (!holds) throw new InvalidOperationException($"An expectation failed. {what}");
        }

        private static void Equal<T>(T wanted, T found) => True(Equals(wanted, found), $"Wanted {wanted}, and found {found}.");

        private static T Throws<T>(Action action) where T : Exception
        {
            try { action(); }
            catch (T exception) { return exception; }
            throw new InvalidOperationException($"No {typeof(T)} was thrown.");
        }

        private sealed class Meddled : ISimulation
        {
            public readonly Glade Glade = new Glade();
            public int Steps;
            public Frame? Lent;
            private readonly Action<int>? meddle;

            public Meddled(Action<int>? meddle = null) => this.meddle = meddle;

            public void Reset(ulong seed, ReadOnlySpan<bool> known) => Glade.Reset(seed, known);

            public void Observe(Frame frame) => Glade.Observe(Lent = frame);

            public void Step(ReadOnlySpan<Order> orders)
            {
                Steps++;
                meddle?.Invoke(Steps);
                Glade.Step(orders);
            }
        }

        private sealed class Listener : IProgress<Progress>
        {
            private readonly List<Stage> stages;

            public Listener(List<Stage> stages) => this.stages = stages;

            public void Report(Progress progress) => stages.Add(progress.Stage);
        }
    }
}
