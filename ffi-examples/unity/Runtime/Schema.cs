using System;
using System.Linq;
using System.Runtime.InteropServices;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>The values that a feature takes.</summary>
    public sealed class FeatureKind
    {
        internal readonly uint Kind;
        internal readonly Value Least, Greatest;
        internal readonly string[] Values;

        private FeatureKind(uint kind, Value least, Value greatest, params string[] values) =>
            (Kind, Least, Greatest, Values) = (kind, least, greatest, values);

        /// <summary>Yes or no.</summary>
        public static FeatureKind Flag => new FeatureKind(HUDDLE_FEATURE_FLAG, 0, 1);

        /// <summary>A number within bounds.</summary>
        public static FeatureKind Scalar(float least, float greatest) => new FeatureKind(HUDDLE_FEATURE_SCALAR, least, greatest);

        /// <summary>A place on a plane, between two corners.</summary>
        public static FeatureKind Position2(Value least, Value greatest) => new FeatureKind(HUDDLE_FEATURE_POSITION2, least, greatest);

        /// <summary>A place in space, between two corners.</summary>
        public static FeatureKind Position3(Value least, Value greatest) => new FeatureKind(HUDDLE_FEATURE_POSITION3, least, greatest);

        /// <summary>One of several named values, reported as its index.</summary>
        public static FeatureKind Category(params string[] values) => new FeatureKind(HUDDLE_FEATURE_CATEGORY, 0, 0, values);
    }

    /// <summary>A group of agents, as one of them sees it.</summary>
    public enum Among
    {
        /// <summary>Those on the opposing side.</summary>
        Enemies,
        /// <summary>The others on its own side.</summary>
        Allies,
        /// <summary>Its allies and itself.</summary>
        Team,
        /// <summary>Everyone else, neutral agents too.</summary>
        Others,
        /// <summary>The neutral agents: bystanders, things, and spots that the game offers.</summary>
        Neutrals,
        /// <summary>The dead of its own side. Every group above holds only the living.</summary>
        FallenAllies,
        /// <summary>The dead of the opposing side.</summary>
        FallenEnemies,
    }

    /// <summary>What an action kind is aimed at.</summary>
    public readonly struct Targeting
    {
        private readonly uint kind;
        private readonly Among among;
        private readonly float range;

        private Targeting(uint kind, Among among, float range) => (this.kind, this.among, this.range) = (kind, among, range);

        /// <summary>Nothing.</summary>
        public static Targeting None => default;

        /// <summary>An agent within a range.</summary>
        public static Targeting Agent(Among among, float range = float.PositiveInfinity) => new Targeting(HUDDLE_TARGETING_AGENT, among, range);

        /// <summary>A point within a range, such as the middle of an area attack.</summary>
        public static Targeting Point(float range = float.PositiveInfinity) => new Targeting(HUDDLE_TARGETING_POINT, default, range);

        /// <summary>A destination. A move toward or away from someone is one stride long.</summary>
        public static Targeting Move(float stride) => new Targeting(HUDDLE_TARGETING_MOVE, default, stride);
    }

    /// <summary>Declares a game's features, action kinds and classes.</summary>
    public sealed unsafe class SchemaBuilder : Handle
    {
        /// <summary>An empty builder.</summary>
        /// <exception cref="HuddleException">The native library is not of this package's ABI.</exception>
        public SchemaBuilder() : base(Make(made => huddle_schema_builder_new(made, ref Error)))
        {
            if (huddle_abi_version() != HUDDLE_ABI_VERSION)
                throw new HuddleException(ErrorKind.Unsupported, "the native library's ABI is not this package's");
        }

        /// <summary>Adds a feature of agents. The first position is the one that ranges and moves refer to.</summary>
        public FeatureId Feature(string name, FeatureKind kind) => Add(name, kind, ofWorld: false);

        /// <summary>Adds a feature of the world.</summary>
        public FeatureId WorldFeature(string name, FeatureKind kind) => Add(name, kind, ofWorld: true);

        /// <summary>Names the scalar that tells how near an agent is to death.</summary>
        public void Health(FeatureId feature) => Check(huddle_schema_builder_set_health(this, (uint)feature, ref Error));

        /// <summary>Adds the feature by which an agent changes sides. Set it to the number of a <see cref="Side"/>.</summary>
        public FeatureId SideFeature(string name)
        {
            uint id;
            fixed (byte* text = Utf8(name)) Check(huddle_schema_builder_add_side_feature(this, text, &id, ref Error));
            return (FeatureId)id;
        }

        /// <summary>Says how many seconds of play one step stands for. It is 0.1 unless declared.</summary>
        public void StepSeconds(float seconds) => Check(huddle_schema_builder_set_step_seconds(this, seconds, ref Error));

        /// <summary>Says which axis of a position points up: in Unity, 1. Fleeing and places then keep to the agent's height.</summary>
        public void UpAxis(int axis) => Check(huddle_schema_builder_set_up_axis(this, (uint)axis, ref Error));

        /// <summary>Adds an action kind.</summary>
        public ActionId Action(string name, Targeting targeting)
        {
            uint id;
            fixed (byte* text = Utf8(name))
                Check(huddle_schema_builder_add_action(this, text, (HuddleTargeting*)&targeting, &id, ref Error));
            return (ActionId)id;
        }

        /// <summary>Adds a class, with what can be seen of it and what it can do.</summary>
        public ClassId Class(string name, ReadOnlySpan<FeatureId> features, ReadOnlySpan<ActionId> actions)
        {
            uint id;
            fixed (void* text = Utf8(name), seen = features, done = actions)
            {
                Check(huddle_schema_builder_add_class(
                    this, (byte*)text, (uint*)seen, (uint)features.Length, (uint*)done, (uint)actions.Length, &id, ref Error));
            }
            return (ClassId)id;
        }

        /// <summary>Gives an earlier name of a feature, category value, action kind or class, so that older saves find it.</summary>
        public void Renamed(string oldName, string newName)
        {
            fixed (byte* oldText = Utf8(oldName), newText = Utf8(newName))
                Check(huddle_schema_builder_add_rename(this, oldText, newText, ref Error));
        }

        /// <summary>Checks what was declared, and makes the schema.</summary>
        public Schema Build() => new Schema(Make(made => huddle_schema_new(this, made, ref Error)));

        private FeatureId Add(string name, FeatureKind kind, bool ofWorld)
        {
            var feature = new HuddleFeature { kind = kind.Kind, of_world = Flag(ofWorld) };
            *(Value*)feature.least = kind.Least;
            *(Value*)feature.greatest = kind.Greatest;
            var pins = kind.Values.Select(Utf8).ToList().ConvertAll(value => GCHandle.Alloc(value, GCHandleType.Pinned));
            try
            {
                uint id;
                fixed (void* text = Utf8(name), values = pins.Select(pin => pin.AddrOfPinnedObject()).ToArray())
                    Check(huddle_schema_builder_add_feature(this, (byte*)text, &feature, (byte**)values, (uint)pins.Count, &id, ref Error));
                return (FeatureId)id;
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
            }
        }

        private protected override uint Free(ref HuddleError error) => huddle_schema_builder_free(handle, ref error);
    }

    /// <summary>A game's features, action kinds and classes. It is immutable.</summary>
    public sealed unsafe class Schema : Handle
    {
        internal Schema(IntPtr pointer) : base(pointer) { }

        /// <summary>The seconds of play that one step stands for.</summary>
        public float StepSeconds => Settings.step_seconds;

        /// <summary>The axis of a position that points up, if one does.</summary>
        public int? UpAxis => Optional(Settings.up_axis);

        /// <summary>The feature by which an agent changes sides, or none.</summary>
        public FeatureId SideFeature => (FeatureId)Settings.side_feature;

        private HuddleSchemaSettings Settings
        {
            get
            {
                HuddleSchemaSettings settings;
                Check(huddle_schema_settings(this, &settings, ref Error));
                return settings;
            }
        }

        /// <summary>A class's name.</summary>
        public string Name(ClassId id) => Name(HUDDLE_ITEM_CLASS, (uint)id);

        /// <summary>A feature's name.</summary>
        public string Name(FeatureId id) => Name(HUDDLE_ITEM_FEATURE, (uint)id);

        /// <summary>An action kind's name.</summary>
        public string Name(ActionId id) => Name(HUDDLE_ITEM_ACTION, (uint)id);

        /// <summary>What can be seen of a class.</summary>
        public FeatureId[] Features(ClassId id) => List<FeatureId>((items, room, count) =>
            huddle_schema_class_features(this, (uint)id, (uint*)items, room, count, ref Error));

        /// <summary>What a class can do.</summary>
        public ActionId[] Actions(ClassId id) => List<ActionId>((items, room, count) =>
            huddle_schema_class_actions(this, (uint)id, (uint*)items, room, count, ref Error));

        private string Name(uint item, uint id) => Text(name => huddle_schema_name(this, item, id, name, ref Error));

        private protected override uint Free(ref HuddleError error) => huddle_schema_free(handle, ref error);
    }
}
