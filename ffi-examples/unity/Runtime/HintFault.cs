namespace HuddleAI
{
    /// <summary>What is wrong with a hint.</summary>
    public enum HintFaultKind
    {
        /// <summary>Nobody follows it, one of its tests can never hold, or it has nobody to aim at.</summary>
        NeverFires,
        /// <summary>Its action is not for those whom it aims at.</summary>
        WrongSide,
        /// <summary>It waits, and does not say when.</summary>
        NoAction,
        /// <summary>Another hint fires whenever it could.</summary>
        Shadowed,
        /// <summary>It names something that the player has not seen.</summary>
        NeverSeen,
    }

    /// <summary>Something wrong with a hint.</summary>
    public sealed unsafe class HintFault
    {
        internal HintFault(HuddleHintFault fault)
        {
            Sap = (int)fault.sap;
            Kind = (HintFaultKind)fault.kind;
            Message = Native.Message(fault.message);
        }

        /// <summary>The hint's index in the strategy.</summary>
        public int Sap { get; }

        /// <summary>What is wrong.</summary>
        public HintFaultKind Kind { get; }

        /// <summary>One sentence for the player, which counts hints from 1.</summary>
        public string Message { get; }

        /// <inheritdoc/>
        public override string ToString() => Message;
    }
}
