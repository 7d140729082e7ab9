namespace Waybake
{
    /// <summary>Something that happened to a mover during a step. It is sent once, when it begins.</summary>
    public readonly struct MoverEvent
    {
        readonly WaybakeEvent raw;

        internal MoverEvent(WaybakeEvent raw) => this.raw = raw;

        public EventKind Kind => (EventKind)raw.kind;
        public MoverId Mover => raw.mover;

        /// <summary>The other mover that it is about, or the default.</summary>
        public MoverId Other => raw.other;
        public int? Door => NativeObject.Index(raw.door);
        public int? Link => NativeObject.Index(raw.link);
        public int? Zone => NativeObject.Index(raw.zone);

        /// <summary>A link's exit, the new goal, or where the mover was moved out from.</summary>
        public Point Point => raw.point;

        /// <summary>The index of a waypoint, or how often the mover has been blocked by the same one lately.</summary>
        public int Number => (int)raw.number;

        /// <summary>Where it is blocked by one of the map's own walls, the ends of that.</summary>
        public Line Wall => raw.wall;
    }

    /// <summary>Something in a mover's way. If it is none of these, it is one of the map's own walls.</summary>
    public readonly struct Blocker
    {
        readonly WaybakeBlocker raw;

        internal Blocker(WaybakeBlocker raw) => this.raw = raw;

        /// <summary>The mover that it is, or the default.</summary>
        public MoverId Mover => raw.mover;
        public int? Door => NativeObject.Index(raw.door);

        /// <summary>The obstacle that it is, or 0.</summary>
        public ulong Obstacle => raw.obstacle;
    }
}
