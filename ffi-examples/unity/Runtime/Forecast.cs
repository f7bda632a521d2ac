namespace HuddleAI
{
    /// <summary>Whether a player should rely on a plan.</summary>
    public enum Verdict
    {
        /// <summary>It should win most real fights.</summary>
        Trust,
        /// <summary>It may win. It rests on luck, or on something that the player has not seen.</summary>
        Doubt,
        /// <summary>It should lose most real fights.</summary>
        Unlikely,
    }

    /// <summary>How a strategy is expected to do in the real game. No real fight was played for it.</summary>
    public sealed class Forecast
    {
        internal Forecast(HuddleForecast forecast, string advice)
        {
            WinRate = forecast.win_rate;
            Low = forecast.low;
            High = forecast.high;
            Verdict = (Verdict)forecast.verdict;
            Advice = advice;
        }

        /// <summary>The share of real fights that it should win, from 0 to 1.</summary>
        public float WinRate { get; }

        /// <summary>The least that this share is likely to be.</summary>
        public float Low { get; }

        /// <summary>The most that it is likely to be.</summary>
        public float High { get; }

        /// <summary>Whether to rely on it.</summary>
        public Verdict Verdict { get; }

        /// <summary>Why, and what the player can do next, in a few English sentences.</summary>
        public string Advice { get; }
    }
}
