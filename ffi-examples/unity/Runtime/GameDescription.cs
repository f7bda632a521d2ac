using System;
using System.Text;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>One encounter, read from a JSON file. Disposing of it disposes of both parts.</summary>
    public sealed unsafe class GameDescription : IDisposable
    {
        private GameDescription(Roster roster, Goal goal)
        {
            Roster = roster;
            Goal = goal;
        }

        /// <summary>The agents, with their schema and similarities. Ids count up in the order of the file's lists.</summary>
        public Roster Roster { get; }

        /// <summary>The goal, which is victory unless the file gives one.</summary>
        public Goal Goal { get; }

        /// <summary>Reads a description. An error names the line and column, or the item and the key.</summary>
        public static GameDescription FromJson(string json)
        {
            var bytes = Encoding.UTF8.GetBytes(json);
            IntPtr roster, goal;
            fixed (byte* first = bytes) Check(huddle_game_description_from_json(first, (ulong)bytes.Length, &roster, &goal, ref Error));
            return new GameDescription(new Roster(roster), new Goal(goal));
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            Roster.Dispose();
            Goal.Dispose();
        }
    }
}
