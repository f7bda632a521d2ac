using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace HuddleAI.Checks
{
    internal static class Layouts
    {
        private const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        // Public structs that are cast to raw ones.
        public static readonly (Type, Type)[] Mirrors =
        {
            (typeof(Order), typeof(HuddleOrder)), (typeof(Targeting), typeof(HuddleTargeting)),
            (typeof(Subject), typeof(HuddleSubject)), (typeof(Measure), typeof(HuddleMeasure)),
            (typeof(Term), typeof(HuddleTerm)), (typeof(Owner), typeof(HuddleOwner)),
            (typeof(SapAction), typeof(HuddleAction)), (typeof(Reading), typeof(HuddleReading)),
            (typeof(Share), typeof(HuddleShare)), (typeof(Fact), typeof(HuddleFact)),
            (typeof(Condition), typeof(HuddleCondition)), (typeof(Progress), typeof(HuddleProgress)),
            (typeof(SapReport), typeof(HuddleSapReport)), (typeof(Surprise), typeof(HuddleSurprise)),
            (typeof(Attempt), typeof(HuddleAttempt)), (typeof(Unmet), typeof(HuddleUnmet)),
            (typeof(Slot), typeof(HuddleSlot)),
        };

        // Public enums, each with the prefix of its constants.
        public static readonly (Type, string)[] Enums =
        {
            (typeof(ErrorKind), "ERROR"), (typeof(Among), "AMONG"), (typeof(SubjectKind), "SUBJECT"),
            (typeof(MeasureKind), "MEASURE"), (typeof(Side), "SIDE"), (typeof(Controller), "CONTROLLER"),
            (typeof(Status), "AGENT"), (typeof(Aim), "AIM"), (typeof(Origin), "ORIGIN"), (typeof(Fitness), "FITNESS"),
            (typeof(Stage), "STAGE"), (typeof(Concern), "CONCERN"), (typeof(Ending), "ENDING"), (typeof(Difficulty), "PRESET"),
            (typeof(HostFaultKind), "HOST_FAULT"), (typeof(WhoKind), "WHO"), (typeof(ConditionKind), "CONDITION"),
            (typeof(HintFaultKind), "HINT_FAULT"), (typeof(Reason), "REASON"), (typeof(Verdict), "VERDICT"),
            (typeof(Request), "REQUEST"),
        };

        // A C file that compiles only if every raw struct is laid out as the header's.
        public static string AsCAssertions()
        {
            var c = new StringBuilder("#include <stddef.h>\n#include <huddle.h>\n");
            var structs = typeof(Raw).Assembly.GetTypes().Where(type => type.IsValueType && !type.IsNested && type.Name.StartsWith("Huddle"));
            foreach (var type in structs.Where(type => type.GetFields(Fields).Length > 0))
            {
                c.Append($"_Static_assert(sizeof({type.Name}) == {Marshal.SizeOf(type)}, \"size\");\n");
                foreach (var field in type.GetFields(Fields))
                    c.Append($"_Static_assert(offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}, \"offset\");\n");
            }
            return c.ToString();
        }

        // A struct's numbers in order, such as "i4 f4 f4".
        public static IEnumerable<string> Numbers(Type type)
        {
            if (type.IsEnum) type = Enum.GetUnderlyingType(type);
            if (type.IsPrimitive) return new[] { (type == typeof(float) ? "f" : "i") + Marshal.SizeOf(type) };
            return type.GetFields(Fields).OrderBy(field => (long)Marshal.OffsetOf(type, field.Name)).SelectMany(field =>
                field.GetCustomAttribute<FixedBufferAttribute>() is { } buffer
                    ? Enumerable.Repeat(Numbers(buffer.ElementType).Single(), buffer.Length)
                    : Numbers(field.FieldType));
        }
    }
}
