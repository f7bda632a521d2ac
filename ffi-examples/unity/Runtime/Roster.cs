using System;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>Whose side an agent is on.</summary>
    public enum Side
    {
        /// <summary>The player's.</summary>
        Party,
        /// <summary>The party's enemies.</summary>
        Enemy,
        /// <summary>Nobody's enemy, such as a door.</summary>
        Neutral,
    }

    /// <summary>Who decides for an agent in the simulation.</summary>
    public enum Controller
    {
        /// <summary>The strategy.</summary>
        Strategy,
        /// <summary>The opponent model.</summary>
        Model,
        /// <summary>The game's own logic. The library gives it no orders.</summary>
        Host,
    }

    /// <summary>One agent's place in an encounter.</summary>
    public readonly struct Slot
    {
        /// <summary>Its class.</summary>
        public readonly ClassId Class;
        /// <summary>Its side.</summary>
        public readonly Side Side;
        /// <summary>Who decides for it.</summary>
        public readonly Controller Controller;
    }

    /// <summary>Whom a SAP or a similarity belongs to: an agent or a class.</summary>
    public readonly struct Owner
    {
        private readonly uint kind;
        private readonly int id;

        private Owner(uint kind, int id) => (this.kind, this.id) = (kind, id);

        /// <summary>The agent, if it is one's.</summary>
        public AgentId Agent => kind == HUDDLE_OWNER_AGENT ? (AgentId)id : AgentId.None;

        /// <summary>The class, if it is one's.</summary>
        public ClassId Class => kind == HUDDLE_OWNER_CLASS ? (ClassId)id : ClassId.None;

        /// <summary>One agent.</summary>
        public static implicit operator Owner(AgentId agent) => new Owner(HUDDLE_OWNER_AGENT, (int)agent);

        /// <summary>Every agent of a class.</summary>
        public static implicit operator Owner(ClassId kin) => new Owner(HUDDLE_OWNER_CLASS, (int)kin);
    }

    /// <summary>Declares one encounter's agents.</summary>
    public sealed unsafe class RosterBuilder : Handle
    {
        /// <summary>An empty builder.</summary>
        public RosterBuilder(Schema schema) : base(Make(made => huddle_roster_builder_new(schema, made, ref Error))) { }

        /// <summary>Adds a slot.</summary>
        public AgentId Agent(string name, ClassId classId, Side side, Controller controller)
        {
            uint id;
            fixed (byte* text = Utf8(name))
                Check(huddle_roster_builder_add_agent(this, text, (uint)classId, (uint)side, (uint)controller, &id, ref Error));
            return (AgentId)id;
        }

        /// <summary>Adds a party member who follows the strategy.</summary>
        public AgentId Member(string name, ClassId classId) => Agent(name, classId, Side.Party, Controller.Strategy);

        /// <summary>Adds an enemy that is modelled from what the player has seen.</summary>
        public AgentId Enemy(string name, ClassId classId) => Agent(name, classId, Side.Enemy, Controller.Model);

        /// <summary>Sets how an owner, or with null everyone, compares situations.</summary>
        public void Similarity(Owner? owner, ReadOnlySpan<Term> terms, bool euclidean = false)
        {
            using var similarity = new Terms(terms, euclidean);
            var whose = owner.GetValueOrDefault();
            Check(huddle_roster_builder_set_similarity(this, owner.HasValue ? (HuddleOwner*)&whose : null, similarity, ref Error));
        }

        /// <summary>Sets how the model of an enemy, or with null of every enemy, compares situations.</summary>
        public void ModelSimilarity(Owner? owner, ReadOnlySpan<Term> terms, bool euclidean = false)
        {
            using var similarity = new Terms(terms, euclidean);
            var whose = owner.GetValueOrDefault();
            Check(huddle_roster_builder_set_model_similarity(this, owner.HasValue ? (HuddleOwner*)&whose : null, similarity, ref Error));
        }

        /// <summary>Makes a class learn one set of SAPs together.</summary>
        public void Share(ClassId classId) => Check(huddle_roster_builder_share(this, (uint)classId, ref Error));

        /// <summary>Keeps an action kind from the learner until one of the player's SAPs uses it.</summary>
        public void CoachOnly(ActionId action) => Check(huddle_roster_builder_set_coach_only(this, (uint)action, ref Error));

        /// <summary>Gives an earlier name of an agent, so that older saves find it.</summary>
        public void Renamed(string oldName, string newName)
        {
            fixed (byte* oldText = Utf8(oldName), newText = Utf8(newName))
                Check(huddle_roster_builder_add_rename(this, oldText, newText, ref Error));
        }

        /// <summary>Checks what was declared, and makes the roster.</summary>
        public Roster Build() => new Roster(Make(made => huddle_roster_new(this, made, ref Error)));

        private protected override uint Free(ref HuddleError error) => huddle_roster_builder_free(handle, ref error);

        private sealed class Terms : Handle
        {
            public Terms(ReadOnlySpan<Term> terms, bool euclidean) : base(IntPtr.Zero)
            {
                IntPtr made;
                fixed (Term* first = terms)
                    Check(huddle_similarity_new((HuddleTerm*)first, (uint)terms.Length, Flag(euclidean), &made, ref Error));
                SetHandle(made);
            }

            private protected override uint Free(ref HuddleError error) => huddle_similarity_free(handle, ref error);
        }
    }

    /// <summary>One encounter's agents. It is immutable.</summary>
    public sealed unsafe class Roster : Handle
    {
        internal Roster(IntPtr pointer) : base(pointer) { }

        /// <summary>Its slots, and so the orders of a step.</summary>
        public int AgentCount
        {
            get
            {
                HuddleRosterInfo info;
                Check(huddle_roster_info(this, &info, ref Error));
                return (int)info.agent_count;
            }
        }

        /// <summary>The schema that it is of.</summary>
        public Schema Schema() => new Schema(Make(made => huddle_roster_schema(this, made, ref Error)));

        /// <summary>An agent's name.</summary>
        public string Name(AgentId agent) => Text(name => huddle_roster_name(this, (uint)agent, name, ref Error));

        /// <summary>An agent's class, side and controller.</summary>
        public Slot Slot(AgentId agent)
        {
            Slot slot;
            Check(huddle_roster_slot(this, (uint)agent, (HuddleSlot*)&slot, ref Error));
            return slot;
        }

        /// <summary>A SAP in a line of English.</summary>
        public string Describe(Sap sap)
        {
            if (sap.Json != null)
            {
                using var draft = Strategy.Draft(this, sap, sap.Json);
                return draft.DescribeSap(0);
            }
            return Text(words =>
            {
                var head = sap.Head;
                fixed (Reading* readings = sap.Situation.ToArray())
                    return huddle_roster_describe_sap(this, &head, (HuddleReading*)readings, (uint)sap.Situation.Count, words, ref Error);
            });
        }

        /// <summary>An order in English.</summary>
        public string Describe(Order order) => Text(words =>
        {
            var copy = order;
            return huddle_roster_describe_order(this, (HuddleOrder*)&copy, words, ref Error);
        });

        /// <summary>A measure in English.</summary>
        public string Describe(Measure measure) => Text(words =>
        {
            var copy = measure;
            return huddle_roster_describe_measure(this, (HuddleMeasure*)&copy, words, ref Error);
        });

        /// <summary>An agent or a class in English.</summary>
        public string Describe(Owner owner) => Text(words =>
        {
            var copy = owner;
            return huddle_roster_describe_owner(this, (HuddleOwner*)&copy, words, ref Error);
        });

        private protected override uint Free(ref HuddleError error) => huddle_roster_free(handle, ref error);
    }
}
