using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace HuddleAI.Checks
{
    // The package's public API, one promise a line. A compatible change only adds lines, so the members that a
    // host's type must implement also get one line that names them all.
    internal static class PublicApi
    {
        private const BindingFlags Declared =
            BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        public static IEnumerable<string> Lines() =>
            typeof(Schema).Assembly.GetExportedTypes().SelectMany(Lines).Distinct().OrderBy(line => line, StringComparer.Ordinal);

        private static IEnumerable<string> Lines(Type type)
        {
            var name = Name(type);
            yield return $"{name} is {Kind(type)}";
            if (type.IsClass && !type.IsSealed) yield return $"{name} is not sealed";
            if (type.IsClass && !type.IsAbstract) yield return $"{name} is not abstract";
            for (var parent = type.BaseType; parent != null; parent = parent.BaseType)
                yield return $"{name} derives from {Name(parent)}";
            // What a type inherits from the runtime's own differs between runtimes.
            foreach (var implemented in type.GetInterfaces().Except(RuntimeInterfaces(type)))
                yield return $"{name} implements {Name(implemented)}";
            foreach (var field in type.GetFields(Declared).Where(field => field.IsPublic || field.IsFamily || field.IsFamilyOrAssembly))
                yield return $"{name}.{field.Name}: {Describe(field)}";
            // Properties, events and operators are listed as their methods.
            var methods = type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared)).ToList();
            foreach (var method in methods.Where(method => method.IsPublic || method.IsFamily || method.IsFamilyOrAssembly))
            {
                var signature = $"{name}.{Describe(method)}";
                yield return signature;
                if (method.IsVirtual && !method.IsFinal && !type.IsSealed) yield return $"{signature} is virtual";
                foreach (var parameter in method.GetParameters().Where(parameter => parameter.IsOptional))
                    yield return $"{signature} has a default for {parameter.Name}";
            }
            if (type.IsAbstract && !type.IsSealed)
            {
                var required = methods.Where(method => method.IsAbstract).Select(method => method.Name);
                yield return $"{name} requires exactly {{{string.Join(", ", required.OrderBy(each => each, StringComparer.Ordinal))}}}";
            }
        }

        private static Type[] RuntimeInterfaces(Type type) =>
            type.Assembly == typeof(Schema).Assembly && type.BaseType != null ? RuntimeInterfaces(type.BaseType)
            : type.IsInterface ? Type.EmptyTypes
            : type.GetInterfaces();

        private static string Kind(Type type) =>
            type.IsEnum ? "an enum" : type.IsInterface ? "an interface" : type.IsValueType ? "a struct" : "a class";

        private static string Describe(FieldInfo field)
        {
            var access = field.IsPublic ? "" : "protected ";
            if (field.IsLiteral)
                return $"{access}const {Name(field.FieldType)} = {Convert.ToString(field.GetRawConstantValue(), CultureInfo.InvariantCulture)}";
            return access + (field.IsStatic ? "static " : "") + (field.IsInitOnly ? "readonly " : "") + Name(field.FieldType);
        }

        private static string Describe(MethodBase method)
        {
            var generics = method.IsGenericMethod ? $"<{string.Join(", ", method.GetGenericArguments().Select(Constrained))}>" : "";
            var parameters = string.Join(", ", method.GetParameters().Select(Describe));
            var result = method is MethodInfo returning ? Name(returning.ReturnType) : "new";
            return $"{method.Name}{generics}({parameters}): {(method.IsPublic ? "" : "protected ")}{(method.IsStatic ? "static " : "")}{result}";
        }

        // A caller can name an argument, so a parameter's name is part of the API.
        private static string Describe(ParameterInfo parameter)
        {
            var passing = parameter.IsOut ? "out " : parameter.IsIn ? "in " : parameter.IsDefined(typeof(ParamArrayAttribute)) ? "params " : "";
            return $"{passing}{Name(parameter.ParameterType)} {parameter.Name}";
        }

        private static string Constrained(Type parameter) =>
            string.Join(" ", parameter.GetGenericParameterConstraints().Select(Name).Prepend($"{parameter.Name}: {parameter.GenericParameterAttributes}"));

        private static string Name(Type type) => type.ToString().Replace("System.", "");
    }
}
