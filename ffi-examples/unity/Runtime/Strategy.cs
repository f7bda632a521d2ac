using System;
using System.Collections;
using System.Collections.Generic;
using System.Text;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>The party's SAPs. Reports and explanations refer to them by index.</summary>
    public sealed unsafe class Strategy : Handle, IReadOnlyList<Sap>
    {
        /// <summary>A strategy with no SAPs.</summary>
        public Strategy(Roster roster) : base(Make(made => huddle_strategy_new(roster, made, ref Error))) { }

        internal Strategy(IntPtr pointer) : base(pointer) { }

        /// <summary>How many SAPs it has.</summary>
        public int Count
        {
            get
            {
                HuddleStrategyInfo info;
                Check(huddle_strategy_info(this, &info, ref Error));
                return (int)info.sap_count;
            }
        }

        /// <summary>A hash of how it plays, which is the same on every platform.</summary>
        public ulong Hash
        {
            get
            {
                ulong hash;
                Check(huddle_strategy_hash(this, &hash, ref Error));
                return hash;
            }
        }

        /// <summary>Gets a copy of a SAP, or replaces it.</summary>
        public Sap this[int index]
        {
            get
            {
                HuddleSap head;
                Check(huddle_strategy_sap(this, (uint)index, &head, ref Error));
                var situation = List<Reading>((items, room, count) =>
                    huddle_strategy_situation(this, (uint)index, (HuddleReading*)items, room, count, ref Error));
                return new Sap(head, situation, Text(note => huddle_strategy_note(this, (uint)index, note, ref Error)));
            }
            set => Put(index, value, replace: true);
        }

        /// <summary>Adds a SAP at the end.</summary>
        public void Add(Sap sap) => Insert(Count, sap);

        /// <summary>Adds a SAP at an index. A tie goes to the player's SAPs, and then to the lowest index.</summary>
        public void Insert(int index, Sap sap) => Put(index, sap, replace: false);

        /// <summary>Removes a SAP.</summary>
        public void RemoveAt(int index) => Check(huddle_strategy_remove(this, (uint)index, ref Error));

        /// <summary>A new strategy of the player's SAPs alone.</summary>
        public Strategy Hints() => new Strategy(Make(made => huddle_strategy_hints(this, made, ref Error)));

        /// <summary>The strategy for another encounter of the same schema.</summary>
        /// <param name="roster">That encounter. Agents are matched by name.</param>
        /// <param name="left">The indexes of the SAPs that name an agent whom it lacks.</param>
        public Strategy CarryOver(Roster roster, out int[] left)
        {
            var indexes = new int[Count + 1];
            IntPtr made;
            uint count;
            fixed (int* first = indexes)
                Check(huddle_strategy_carry_over(this, roster, &made, (uint*)first, (uint)indexes.Length, &count, ref Error));
            left = indexes.AsSpan(0, (int)count).ToArray();
            return new Strategy(made);
        }

        /// <summary>The binary save.</summary>
        public byte[] ToBytes() => Bytes(bytes => huddle_strategy_to_bytes(this, bytes, ref Error));

        /// <summary>The form that people can read and edit.</summary>
        public string ToJson() => Text(json => huddle_strategy_to_json(this, json, ref Error));

        /// <summary>Loads a binary save, matching everything to the roster by name.</summary>
        /// <param name="roster">The game as it is today.</param>
        /// <param name="bytes">The save.</param>
        /// <param name="dropped">
        /// Null to refuse a save that names what the game no longer has. Otherwise that is left out, and listed here.
        /// </param>
        public static Strategy FromBytes(Roster roster, ReadOnlySpan<byte> bytes, ICollection<string>? dropped = null) =>
            new Strategy(Saves.Load(huddle_strategy_from_bytes, roster, bytes, dropped));

        /// <summary>Reads hints or a whole strategy, as <see cref="FromBytes"/> does.</summary>
        public static Strategy FromJson(Roster roster, string json, ICollection<string>? dropped = null) =>
            new Strategy(Saves.Load(huddle_strategy_from_json, roster, Encoding.UTF8.GetBytes(json), dropped));

        /// <inheritdoc/>
        public IEnumerator<Sap> GetEnumerator() => Saps().GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private List<Sap> Saps()
        {
            var saps = new List<Sap>();
            while (saps.Count < Count) saps.Add(this[saps.Count]);
            return saps;
        }

        private void Put(int index, Sap sap, bool replace)
        {
            var (head, count) = (sap.Head, (uint)sap.Situation.Count);
            fixed (void* readings = sap.Situation.ToArray(), note = Utf8(sap.Note))
            {
                Check(replace
                    ? huddle_strategy_replace(this, (uint)index, &head, (HuddleReading*)readings, count, (byte*)note, ref Error)
                    : huddle_strategy_insert(this, (uint)index, &head, (HuddleReading*)readings, count, (byte*)note, ref Error));
            }
        }

        private protected override uint Free(ref HuddleError error) => huddle_strategy_free(handle, ref error);
    }
}
