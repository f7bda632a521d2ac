using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    internal static unsafe class Saves
    {
        public delegate uint Loader(
            SafeHandle roster, byte* bytes, ulong length, uint missing, IntPtr* made, HuddleBuffer* dropped, ref HuddleError error);

        public static IntPtr Load(Loader load, Roster roster, ReadOnlySpan<byte> bytes, ICollection<string>? dropped)
        {
            var missing = dropped == null ? HUDDLE_MISSING_REFUSE : HUDDLE_MISSING_DROP;
            IntPtr made;
            HuddleBuffer lines;
            fixed (byte* first = bytes) Check(load(roster, first, (ulong)bytes.Length, missing, &made, &lines, ref Error));
            var text = System.Text.Encoding.UTF8.GetString(Take(lines));
            foreach (var line in text.Split('\n', StringSplitOptions.RemoveEmptyEntries)) dropped?.Add(line);
            return made;
        }
    }
}
