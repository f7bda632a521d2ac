using System;
using System.Runtime.InteropServices;
using System.Text;

[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Huddle.Checks")]

namespace HuddleAI
{
    /// <summary>Why a call failed.</summary>
    public enum ErrorKind
    {
        /// <summary>An argument makes no sense.</summary>
        Invalid = 1,
        /// <summary>Two objects that must belong to one schema or roster do not.</summary>
        Mismatch,
        /// <summary>A capacity is used up, or a limit is passed.</summary>
        Limit,
        /// <summary>A frame is wrongly filled in.</summary>
        Host,
        /// <summary>Bytes or text are not a save that this version can read.</summary>
        Format,
        /// <summary>A save names something that the game does not have.</summary>
        Missing,
        /// <summary>A frame that was lent to <see cref="ISimulation.Observe"/> is used afterwards.</summary>
        Null,
        /// <summary>Another call is using the object, further up the stack or on another thread.</summary>
        Busy,
        /// <summary>The native library lacks the feature.</summary>
        Unsupported,
        /// <summary>A bug in the library.</summary>
        Panic,
    }

    /// <summary>A call failed, and changed nothing. The message is the library's, and names the cause.</summary>
    public sealed class HuddleException : Exception
    {
        internal HuddleException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>Why it failed.</summary>
        public ErrorKind Kind { get; }
    }

    /// <summary>An object of the native library. Objects can be disposed in any order, on any thread.</summary>
    public abstract class Handle : SafeHandle
    {
        private protected Handle(IntPtr pointer, bool owned = true) : base(IntPtr.Zero, owned) => SetHandle(pointer);

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <inheritdoc/>
        protected sealed override bool ReleaseHandle()
        {
            // Not the shared buffer: this can run between another call's failure and the reading of its message.
            var error = default(HuddleError);
            return Free(ref error) == Raw.HUDDLE_OK;
        }

        private protected abstract uint Free(ref HuddleError error);
    }

    internal static unsafe class Native
    {
        [ThreadStatic] public static HuddleError Error;

        /// <summary>Stands for NULL, since a null <see cref="SafeHandle"/> cannot be passed.</summary>
        public static readonly SafeHandle NoHandle = new Nothing();

        public delegate uint Maker(IntPtr* made);
        public delegate uint Filler(HuddleBuffer* buffer);
        public delegate uint Lister(void* items, uint capacity, uint* count);

        public static void Check(uint status)
        {
            if (status == Raw.HUDDLE_OK) return;
            fixed (HuddleError* error = &Error) throw new HuddleException((ErrorKind)status, Message(error->message));
        }

        /// <summary>The text of a struct's field of <c>HUDDLE_MESSAGE_BYTES</c>.</summary>
        public static string Message(byte* field)
        {
            var message = new ReadOnlySpan<byte>(field, (int)Raw.HUDDLE_MESSAGE_BYTES);
            return Encoding.UTF8.GetString(message.Slice(0, message.IndexOf((byte)0)));
        }

        public static IntPtr Make(Maker make)
        {
            IntPtr made;
            Check(make(&made));
            return made;
        }

        public static byte[] Bytes(Filler fill)
        {
            HuddleBuffer buffer;
            Check(fill(&buffer));
            return Take(buffer);
        }

        /// <summary>Copies a buffer, and frees it.</summary>
        public static byte[] Take(HuddleBuffer buffer)
        {
            var bytes = new ReadOnlySpan<byte>(buffer.data, checked((int)buffer.length)).ToArray();
            Check(Raw.huddle_buffer_free(&buffer, ref Error));
            return bytes;
        }

        public static string Text(Filler fill) => Encoding.UTF8.GetString(Bytes(fill));

        public static T[] List<T>(Lister list) where T : unmanaged
        {
            uint count;
            Check(list(null, 0, &count));
            var items = new T[count];
            fixed (T* first = items) Check(list(first, count, &count));
            return items;
        }

        /// <summary>UTF-8 that ends in a NUL.</summary>
        public static byte[] Utf8(string text)
        {
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("The text holds a NUL character.");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static uint Flag(bool flag) => flag ? 1u : 0u;

        public static int? Optional(uint index) => index == Raw.HUDDLE_NONE ? (int?)null : (int)index;

        private sealed class Nothing : Handle
        {
            public Nothing() : base(IntPtr.Zero, owned: false) { }

            private protected override uint Free(ref HuddleError error) => Raw.HUDDLE_OK;
        }
    }
}
