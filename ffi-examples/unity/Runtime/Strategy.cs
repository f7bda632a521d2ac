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
                var note = Text(text => huddle_strategy_note(this, (uint)index, text, ref Error));
                return new Sap(head, situation, note) { Json = head.action.aim == HUDDLE_AIM_OTHER ? SapJson(index) : null };
            }
            set => Put(index, value, replace: true);
        }

        /// <summary>Adds a SAP at the end.</summary>
        public void Add(Sap sap) => Insert(Count, sap);

        /// <summary>Adds a SAP at an index. A tie goes to the player's SAPs, and then to the lowest index.</summary>
        public void Insert(int index, Sap sap) => Put(index, sap, replace: false);

        /// <summary>Adds a SAP at the end, from one item of a strategy's "saps". That can say all that a hint can.</summary>
        public void AddJson(string json) => InsertJson(Count, json);

        /// <summary>Adds a SAP at an index, as <see cref="AddJson"/> does.</summary>
        public void InsertJson(int index, string json)
        {
            // The library would take -1 for the end.
            if (index < 0) throw new ArgumentOutOfRangeException(nameof(index));
            fixed (byte* text = Utf8(json)) Check(huddle_strategy_insert_json(this, (uint)index, text, ref Error));
        }

        /// <summary>Replaces a SAP, as <see cref="AddJson"/> adds one.</summary>
        public void ReplaceJson(int index, string json)
        {
            fixed (byte* text = Utf8(json)) Check(huddle_strategy_replace_json(this, (uint)index, text, ref Error));
        }

        /// <summary>A whole SAP, as JSON that <see cref="AddJson"/> takes back exactly.</summary>
        public string SapJson(int index) => Text(json => huddle_strategy_sap_json(this, (uint)index, json, ref Error));

        /// <summary>A SAP in a line of English.</summary>
        public string DescribeSap(int index) => Text(words => huddle_strategy_describe_sap(this, (uint)index, words, ref Error));

        /// <summary>What is wrong with the player's hints. With a view, they must also name only what has been seen.</summary>
        public HintFault[] CheckHints(View? seen = null)
        {
            var faults = List<HuddleHintFault>((items, room, count) =>
                huddle_strategy_check_hints(this, seen ?? NoHandle, (HuddleHintFault*)items, room, count, ref Error));
            return Array.ConvertAll(faults, fault => new HintFault(fault));
        }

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
        /// Null to refuse a save that names what the game no longer has. Otherwise that is left out, and listed here,
        /// followed by each change to the game that bears on what was kept.
        /// </param>
        public static Strategy FromBytes(Roster roster, ReadOnlySpan<byte> bytes, ICollection<string>? dropped = null) =>
            new Strategy(Saves.Load(huddle_strategy_from_bytes, roster, bytes, dropped));

        /// <summary>Reads hints or a whole strategy, as <see cref="FromBytes"/> does.</summary>
        public static Strategy FromJson(Roster roster, string json, ICollection<string>? dropped = null) =>
            new Strategy(Saves.Load(huddle_strategy_from_json, roster, Encoding.UTF8.GetBytes(json), dropped));

        /// <inheritdoc/>
        public IEnumerator<Sap> GetEnumerator() => Saps().GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>A strategy of one SAP: the JSON, with the SAP's properties laid over it.</summary>
        internal static Strategy Draft(Roster roster, Sap sap, string json)
        {
            var draft = new Strategy(roster);
            draft.AddJson(json);
            draft.PutProperties(0, sap, replace: true);
            return draft;
        }

        private List<Sap> Saps()
        {
            var saps = new List<Sap>();
            while (saps.Count < Count) saps.Add(this[saps.Count]);
            return saps;
        }

        private void Put(int index, Sap sap, bool replace)
        {
            if (sap.Json == null)
            {
                PutProperties(index, sap, replace);
                return;
            }
            using var roster = new Roster(Make(made => huddle_strategy_roster(this, made, ref Error)));
            using var draft = Draft(roster, sap, sap.Json);
            if (replace) ReplaceJson(index, draft.SapJson(0));
            else InsertJson(index, draft.SapJson(0));
        }

        private void PutProperties(int index, Sap sap, bool replace)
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
