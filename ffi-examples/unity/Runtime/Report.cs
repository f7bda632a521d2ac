using System;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>The result of a run. Its wins are those of the simulation; the real game may differ.</summary>
    public sealed unsafe class Report : Handle
    {
        private readonly HuddleReportInfo info;
        private readonly HuddleForecast forecast;

        internal Report(IntPtr pointer) : base(pointer)
        {
            fixed (HuddleReportInfo* filled = &info) Check(huddle_report_info(this, filled, ref Error));
            fixed (HuddleForecast* filled = &forecast) Check(huddle_report_forecast(this, filled, ref Error));
            Forecast = new Forecast(forecast, Text(advice => huddle_report_advice(this, advice, ref Error)));
        }

        /// <summary>Whether the search confirmed the result as a win in simulation.</summary>
        public bool Solved => info.solved != 0;

        /// <summary>The rollouts played in all.</summary>
        public int Rollouts => (int)info.rollouts;

        /// <summary>How the result did on seeds that the search never used.</summary>
        public Estimate Estimate => new Estimate(info);

        /// <summary>How the result should do for real, and whether to rely on it.</summary>
        public Forecast Forecast { get; }

        /// <summary>Whether the strategy has no learned SAP, since none was found that clearly beat the hints alone.</summary>
        public bool IsHintsAlone => forecast.is_hints_alone != 0;

        /// <summary>The player's SAPs, untouched and first, and then the learned.</summary>
        public Strategy Strategy() => new Strategy(Make(made => huddle_report_strategy(this, made, ref Error)));

        /// <summary>How each SAP of the strategy did.</summary>
        public SapReport[] Saps() => List<SapReport>((items, room, count) => huddle_report_saps(this, (HuddleSapReport*)items, room, count, ref Error));

        /// <summary>The frames of its best attempt against the modelled enemies.</summary>
        public Trace Preview() => new Trace(Make(made => huddle_report_preview(this, made, ref Error)));

        /// <summary>How that attempt fell short, or null if it won.</summary>
        public Shortfall? Shortfall()
        {
            HuddleShortfall found;
            Check(huddle_report_shortfall(this, &found, ref Error));
            if (found.ending == HUDDLE_ENDING_WON) return null;
            var situation = List<Reading>((items, room, count) =>
                huddle_report_hint_situation(this, (HuddleReading*)items, room, count, ref Error));
            var unmet = List<Unmet>((items, room, count) =>
                huddle_report_unmet(this, (HuddleUnmet*)items, room, count, ref Error));
            return new Shortfall(found, situation, unmet);
        }

        /// <summary>Where the enemies of a real fight did what this run's model did not predict, the earliest first.</summary>
        public Surprise[] Surprises(Trace realFight)
        {
            using var model = new Model(Make(made => huddle_report_model(this, made, ref Error)));
            using var comparison = new Comparison(Make(made => huddle_model_compare(model, realFight, made, ref Error)));
            return List<Surprise>((items, room, count) => huddle_comparison_surprises(comparison, (HuddleSurprise*)items, room, count, ref Error));
        }

        private protected override uint Free(ref HuddleError error) => huddle_report_free(handle, ref error);

        private sealed class Model : Handle
        {
            public Model(IntPtr pointer) : base(pointer) { }

            private protected override uint Free(ref HuddleError error) => huddle_model_free(handle, ref error);
        }

        private sealed class Comparison : Handle
        {
            public Comparison(IntPtr pointer) : base(pointer) { }

            private protected override uint Free(ref HuddleError error) => huddle_comparison_free(handle, ref error);
        }
    }

    /// <summary>How a result did in simulation, on seeds that the search never used.</summary>
    public readonly struct Estimate
    {
        /// <summary>The rollouts played, and those that reached the goal.</summary>
        public readonly int Games, Wins;
        /// <summary>The share of the enemies' decisions that lay far from anything observed. The higher, the less the wins say.</summary>
        public readonly float Unfamiliar;
        /// <summary>The games that were played again without each hint, and the whole strategy's wins in those.</summary>
        public readonly int ReviewGames, ReviewWins;

        internal Estimate(HuddleReportInfo info) => (Games, Wins, Unfamiliar, ReviewGames, ReviewWins) =
            ((int)info.games, (int)info.wins, info.unfamiliar, (int)info.review_games, (int)info.review_wins);
    }

    /// <summary>What is wrong with one of the player's SAPs.</summary>
    public enum Concern
    {
        /// <summary>Nothing.</summary>
        None,
        /// <summary>It was never the nearest legal one.</summary>
        NeverFires,
        /// <summary>Learned SAPs took over nine in ten of its decisions.</summary>
        Shadowed,
        /// <summary>Without it, the strategy won a fifth or more of the games besides.</summary>
        CostsWins,
    }

    /// <summary>How one SAP did in the rollouts of the estimate.</summary>
    public readonly struct SapReport
    {
        /// <summary>How often it decided, and how often it would have but for a learned one.</summary>
        public readonly int Fires, Shadowed;
        private readonly uint winsWithout;
        /// <summary>For a SAP of the player's: what is wrong with it.</summary>
        public readonly Concern Concern;

        /// <summary>If it was reviewed: the wins without it, to set against <see cref="Estimate.ReviewWins"/>.</summary>
        public int? WinsWithout => Optional(winsWithout);
    }

    /// <summary>How a failed attempt ended.</summary>
    public enum Ending
    {
        /// <summary>No party member could act.</summary>
        PartyLost = 1,
        /// <summary>The steps ran out.</summary>
        OutOfSteps,
        /// <summary>The game said that the fight was over.</summary>
        Over,
        /// <summary>Someone whom the goal needs alive died.</summary>
        Fallen,
    }

    /// <summary>A condition of the goal that does not hold.</summary>
    public readonly struct Unmet
    {
        /// <summary>Its index in the goal.</summary>
        public readonly int Condition;
        /// <summary>The agent for whom it does not hold, or none for the world.</summary>
        public readonly AgentId Agent;
    }

    /// <summary>When and how the best attempt fell short. Its steps are those of the preview.</summary>
    public sealed unsafe class Shortfall
    {
        internal Shortfall(HuddleShortfall found, Reading[] situation, Unmet[] unmet)
        {
            (Ending, TurningStep, Agent) = ((Ending)found.ending, (int)found.turning_step, (AgentId)found.agent);
            (HintStep, Situation, Unmet) = ((int)found.hint_step, situation, unmet);
            if (found.broken.condition != HUDDLE_NONE) Broken = *(Unmet*)&found.broken;
        }

        /// <summary>How it ended.</summary>
        public Ending Ending { get; }

        /// <summary>What was not met at the end.</summary>
        public Unmet[] Unmet { get; }

        /// <summary>The first of those that had held at the start, such as a party member's life.</summary>
        public Unmet? Broken { get; }

        /// <summary>The step at which it went wrong.</summary>
        public int TurningStep { get; }

        /// <summary>The party member who most needs a hint.</summary>
        public AgentId Agent { get; }

        /// <summary>A step shortly before the turn at which that member could decide.</summary>
        public int HintStep { get; }

        /// <summary>Its situation at that step. With a better action, it makes a hint.</summary>
        public Reading[] Situation { get; }
    }

    /// <summary>A decision of a real enemy that the model would have made otherwise.</summary>
    public readonly struct Surprise
    {
        /// <summary>The step of the trace.</summary>
        public readonly int Step;
        /// <summary>The enemy.</summary>
        public readonly AgentId Agent;
        /// <summary>What the model would have done, and what the enemy did.</summary>
        public readonly Order Predicted, Actual;
    }
}
