namespace Waybake
{
    /// <summary>The kinds of named things. Each thing is known by its index among those of its kind.</summary>
    public enum Thing
    {
        Profile = (int)Native.WAYBAKE_THING_PROFILE,
        Floor = (int)Native.WAYBAKE_THING_FLOOR,
        Door = (int)Native.WAYBAKE_THING_DOOR,
        Link = (int)Native.WAYBAKE_THING_LINK,
        Zone = (int)Native.WAYBAKE_THING_ZONE,
        Marker = (int)Native.WAYBAKE_THING_MARKER,
    }

    /// <summary>A named point or object in the map, such as a spawn point or a patrol path.</summary>
    public sealed class Marker
    {
        public int Index { get; internal set; }
        public string Name { get; internal set; }

        /// <summary>Its class in Tiled, which may be empty.</summary>
        public string Class { get; internal set; }

        /// <summary>The point itself, or the middle of the box round an object.</summary>
        public Point Position { get; internal set; }
        public int Floor { get; internal set; }

        /// <summary>The point, the vertices of a path, or the corners of an outline.</summary>
        public Point[] Points { get; internal set; }
    }

    /// <summary>A door as it is now.</summary>
    public readonly struct DoorInfo
    {
        readonly WaybakeDoorInfo raw;

        internal DoorInfo(WaybakeDoorInfo raw) => this.raw = raw;

        public bool IsOpen => raw.is_open;
        public bool IsRemoved => raw.is_removed;

        /// <summary>The keys that it is locked with.</summary>
        public uint Keys => raw.keys;

        /// <summary>Infinite if nobody can open it.</summary>
        public float OpeningCost => raw.opening_cost;
    }

    /// <summary>A jump, ladder, teleporter or ledge as it is now.</summary>
    public readonly struct LinkInfo
    {
        readonly WaybakeLinkInfo raw;

        internal LinkInfo(WaybakeLinkInfo raw) => this.raw = raw;

        public Line Ends => raw.ends;
        public int StartFloor => (int)raw.start_floor;
        public int EndFloor => (int)raw.end_floor;
        public float Cost => raw.cost;

        /// <summary>The keys that it is locked with.</summary>
        public uint Keys => raw.keys;
        public bool IsOpen => raw.is_open;
        public bool IsRemoved => raw.is_removed;
        public bool IsOneWay => raw.is_one_way;

        /// <summary>Whether movers cross it by themselves. At any other link they wait for the game.</summary>
        public bool IsLedge => raw.is_ledge;
    }

    /// <summary>An area that costs extra: a disc round one point, or a polygon of several.</summary>
    public readonly struct ExtraCost
    {
        internal readonly WaybakeExtraCost Raw;

        ExtraCost(int points, float radius, float cost) =>
            Raw = new WaybakeExtraCost { point_count = (nuint)points, radius = radius, cost = cost };

        public static ExtraCost Disc(float radius, float cost) => new ExtraCost(1, radius, cost);
        public static ExtraCost Polygon(int corners, float cost) => new ExtraCost(corners, 0, cost);
    }
}
