using System;
using System.Collections.Generic;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>
    /// What the player has seen, wants and has drawn for one encounter, with every strategy learned so far.
    /// To change a part, get a copy, change it and set it.
    /// </summary>
    public sealed unsafe class Huddle : Handle
    {
        /// <summary>A huddle with nothing seen or drawn, and the default preset.</summary>
        public Huddle(Roster roster, Goal goal) : base(Make(made => huddle_huddle_new(roster, goal, made, ref Error))) { }

        private Huddle(IntPtr pointer) : base(pointer) { }

        /// <summary>Adds a fight to what the player has seen.</summary>
        public void AddTrace(Trace trace) => Check(huddle_huddle_add_trace(this, trace, ref Error));

        /// <summary>A copy of what the player has seen.</summary>
        public View View() => new View(Make(made => huddle_huddle_view(this, made, ref Error)));

        /// <summary>Replaces what the player has seen.</summary>
        public void SetView(View view) => Check(huddle_huddle_set_view(this, view, ref Error));

        /// <summary>A copy of the player's SAPs.</summary>
        public Strategy Hints() => new Strategy(Make(made => huddle_huddle_hints(this, made, ref Error)));

        /// <summary>Replaces the player's SAPs.</summary>
        public void SetHints(Strategy hints) => Check(huddle_huddle_set_hints(this, hints, ref Error));

        /// <summary>What the player wants.</summary>
        public Goal Goal() => new Goal(Make(made => huddle_huddle_goal(this, made, ref Error)));

        /// <summary>Replaces what the player wants.</summary>
        public void SetGoal(Goal goal) => Check(huddle_huddle_set_goal(this, goal, ref Error));

        /// <summary>A copy of how it learns.</summary>
        public LearnerOptions Options()
        {
            var values = new HuddleLearnerOptions { size = (uint)sizeof(HuddleLearnerOptions) };
            Check(huddle_huddle_options(this, &values, ref Error));
            return new LearnerOptions(values);
        }

        /// <summary>Replaces how it learns.</summary>
        public void SetOptions(LearnerOptions options)
        {
            var values = options.Values;
            Check(huddle_huddle_set_options(this, &values, ref Error));
        }

        /// <summary>Learns to the end in this call, and keeps the result in the history.</summary>
        public Report Learn(ISimulation simulation)
        {
            using var learner = Learner();
            using (var lane = learner.Lane(simulation)) lane.Run(long.MaxValue);
            var report = learner.Report();
            Keep(report);
            return report;
        }

        /// <summary>A learner to run at the game's own pace. <see cref="Keep"/> its report afterwards.</summary>
        /// <param name="midFight">For a huddle entered in mid-fight, the real game's pilot.</param>
        public Learner Learner(Pilot? midFight = null) =>
            new Learner(Make(made => huddle_huddle_learner(this, midFight ?? NoHandle, made, ref Error)));

        /// <summary>Adds a report's strategy to the history.</summary>
        public void Keep(Report report) => Check(huddle_huddle_keep(this, report, ref Error));

        /// <summary>Adds a strategy that was edited or imported to the history.</summary>
        public void Adopt(Strategy strategy) => Check(huddle_huddle_adopt(this, strategy, ref Error));

        /// <summary>How each strategy kept did in simulation, the oldest first.</summary>
        public Attempt[] History() => List<Attempt>((items, room, count) => huddle_huddle_history(this, (HuddleAttempt*)items, room, count, ref Error));

        /// <summary>A strategy of the history.</summary>
        public Strategy Strategy(int attempt) => new Strategy(Make(made => huddle_huddle_strategy(this, (uint)attempt, made, ref Error)));

        /// <summary>Makes later runs begin with a strategy of the history, or with null begin fresh.</summary>
        public void StartFrom(int? attempt) => Check(huddle_huddle_start_from(this, (uint)(attempt ?? -1), ref Error));

        /// <summary>Goes back to a strategy of the history and its hints. Returns the hints that they replace.</summary>
        public Strategy Backtrack(int attempt) => new Strategy(Make(made => huddle_huddle_backtrack(this, (uint)attempt, made, ref Error)));

        /// <summary>The binary save of all of it.</summary>
        public byte[] ToBytes() => Bytes(bytes => huddle_huddle_to_bytes(this, bytes, ref Error));

        /// <summary>Loads a binary save, as <see cref="HuddleAI.Strategy.FromBytes"/> does.</summary>
        public static Huddle FromBytes(Roster roster, ReadOnlySpan<byte> bytes, ICollection<string>? dropped = null) =>
            new Huddle(Saves.Load(huddle_huddle_from_bytes, roster, bytes, dropped));

        private protected override uint Free(ref HuddleError error) => huddle_huddle_free(handle, ref error);
    }

    /// <summary>How a strategy in a huddle's history did in simulation.</summary>
    public readonly struct Attempt
    {
        private readonly uint solved;
        /// <summary>Its wins on fresh simulated seeds, and the games that those are out of.</summary>
        public readonly int Wins, Games;

        /// <summary>Whether the search confirmed it as a win in simulation.</summary>
        public bool Solved => solved != 0;
    }
}
