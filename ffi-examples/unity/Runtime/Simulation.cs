using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>
    /// A copy of the game that the huddle can play. It supplies the mechanics, and the library supplies everyone's
    /// decisions. An exception from it reaches whoever called the library, unchanged.
    /// </summary>
    public interface ISimulation
    {
        /// <summary>Goes back to the save point.</summary>
        /// <param name="seed">Where all the game's randomness must come from.</param>
        /// <param name="known">By slot. A modelled agent that is not known must stay out of the fight.</param>
        void Reset(ulong seed, ReadOnlySpan<bool> known);

        /// <summary>Fills in a cleared frame, which is valid until this returns, with what the party sees now.</summary>
        void Observe(Frame frame);

        /// <summary>Advances to the next decision tick, given one order a slot. The game may refuse an order.</summary>
        void Step(ReadOnlySpan<Order> orders);
    }

    /// <summary>Carries the library's calls to a simulation, in the only form that IL2CPP allows: static thunks.</summary>
    internal sealed unsafe class Callbacks
    {
        // The delegates are static, so that they are never collected while the library holds their pointers.
        private static readonly ResetThunk ResetDelegate = OnReset;
        private static readonly ObserveThunk ObserveDelegate = OnObserve;
        private static readonly StepThunk StepDelegate = OnStep;
        private static readonly HuddleSimulation Thunks = new HuddleSimulation
        {
            size = (uint)sizeof(HuddleSimulation),
            reset = (void*)Marshal.GetFunctionPointerForDelegate(ResetDelegate),
            observe = (void*)Marshal.GetFunctionPointerForDelegate(ObserveDelegate),
            step = (void*)Marshal.GetFunctionPointerForDelegate(StepDelegate),
        };

        private readonly Frame frame;
        private ISimulation? simulation;
        private ExceptionDispatchInfo? thrown;

        public Callbacks(uint[] widths) => frame = new Frame(widths);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint ResetThunk(IntPtr user, ulong seed, IntPtr known, uint count, IntPtr error);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint ObserveThunk(IntPtr user, IntPtr frame, IntPtr error);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint StepThunk(IntPtr user, IntPtr orders, uint count, IntPtr error);

        public Call Begin(ISimulation game)
        {
            if (game == null) throw new ArgumentNullException(nameof(simulation));
            if (System.Threading.Interlocked.CompareExchange(ref simulation, game, null) != null)
                throw new HuddleException(ErrorKind.Busy, "the lane is in use by another call");
            return new Call(this);
        }

        [MonoPInvokeCallback(typeof(ResetThunk))]
        private static uint OnReset(IntPtr user, ulong seed, IntPtr known, uint count, IntPtr error)
        {
            var self = Of(user);
            try { self.simulation!.Reset(seed, new ReadOnlySpan<bool>((void*)known, (int)count)); }
            catch (Exception exception) { return self.Keep(exception); }
            return HUDDLE_OK;
        }

        [MonoPInvokeCallback(typeof(ObserveThunk))]
        private static uint OnObserve(IntPtr user, IntPtr lent, IntPtr error)
        {
            var self = Of(user);
            self.frame.Borrow(lent);
            try { self.simulation!.Observe(self.frame); }
            catch (Exception exception) { return self.Keep(exception); }
            finally { self.frame.Borrow(IntPtr.Zero); }
            return HUDDLE_OK;
        }

        [MonoPInvokeCallback(typeof(StepThunk))]
        private static uint OnStep(IntPtr user, IntPtr orders, uint count, IntPtr error)
        {
            var self = Of(user);
            try { self.simulation!.Step(new ReadOnlySpan<Order>((void*)orders, (int)count)); }
            catch (Exception exception) { return self.Keep(exception); }
            return HUDDLE_OK;
        }

        private static Callbacks Of(IntPtr user) => (Callbacks)GCHandle.FromIntPtr(user).Target;

        // An exception cannot pass through native frames, so it waits until the library has returned.
        private uint Keep(Exception exception)
        {
            thrown = ExceptionDispatchInfo.Capture(exception);
            return HUDDLE_ERROR_HOST;
        }

        /// <summary>The table for one call into the library.</summary>
        public readonly struct Call : IDisposable
        {
            public readonly HuddleSimulation Table;

            public Call(Callbacks callbacks)
            {
                Table = Thunks;
                Table.user = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(callbacks));
            }

            public void Finish(uint status)
            {
                Of((IntPtr)Table.user).thrown?.Throw();
                Check(status);
            }

            public void Dispose()
            {
                var callbacks = Of((IntPtr)Table.user);
                (callbacks.thrown, callbacks.simulation) = (null, null);
                GCHandle.FromIntPtr((IntPtr)Table.user).Free();
            }
        }
    }

    /// <summary>Mono and IL2CPP know this by its name, so the package needs no reference to the engine.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
