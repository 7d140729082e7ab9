using System;

namespace Waybake
{
    /// <summary>The options of a query. By default it uses the first profile and floor, and fails unless both ends are joined.</summary>
    public struct Options
    {
        internal WaybakeOptions Raw;

        public int Profile { get => (int)Raw.profile; set => Raw.profile = (uint)value; }

        /// <summary>That of the start.</summary>
        public int Floor { get => (int)Raw.floor; set => Raw.floor = (uint)value; }

        /// <summary>That of goals and waypoints, if it is not the start's.</summary>
        public int? GoalFloor
        {
            get => Raw.has_goal_floor ? (int)Raw.goal_floor : (int?)null;
            set => (Raw.has_goal_floor, Raw.goal_floor) = (value.HasValue, (uint)(value ?? 0));
        }

        /// <summary>Moves a start or a goal that is in a wall to the nearest walkable point.</summary>
        public bool Snap { get => Raw.snap; set => Raw.snap = value; }

        /// <summary>Answers a goal that is out of reach with the way to the closest reachable point.</summary>
        public bool Partial { get => Raw.partial; set => Raw.partial = value; }

        /// <summary>Stops within this distance of the goal, in a straight line.</summary>
        public float Range { get => Raw.range; set => Raw.range = value; }

        /// <summary>The keys to locked doors and links, with a bit for each.</summary>
        public uint Keys { get => Raw.keys; set => Raw.keys = value; }

        /// <summary>Leads through closed doors that can be opened.</summary>
        public bool OpensDoors { get => Raw.opens_doors; set => Raw.opens_doors = value; }

        /// <summary>The layers of extra costs to pay, with a bit for each.</summary>
        public uint ExtraCosts { get => Raw.extra_costs; set => Raw.extra_costs = value; }

        /// <summary>Steps from cell to cell of the baked grid, in 4, 6 or 8 directions.</summary>
        public int Grid { get => (int)Raw.grid; set => Raw.grid = (uint)value; }

        /// <summary>On the grid: up to 1.5, for a route that is found sooner.</summary>
        public float Weight { get => Raw.weight; set => Raw.weight = value; }

        /// <summary>On a grid that is finer than the tiles: whole tiles instead.</summary>
        public bool ByTile { get => Raw.by_tile; set => Raw.by_tile = value; }

        /// <summary>On the grid: a step pays the whole cost of the cell that it enters.</summary>
        public bool PayOnEntering { get => Raw.pay_on_entering; set => Raw.pay_on_entering = value; }

        /// <summary>On the grid: plain A*, which is slower and keeps no tables.</summary>
        public bool CellByCell { get => Raw.cell_by_cell; set => Raw.cell_by_cell = value; }

        internal unsafe WaybakeOptions Among(in Occupied units, Point* blocked, Point* passOnly)
        {
            var raw = Raw;
            raw.blocked = blocked;
            raw.blocked_count = (nuint)units.Blocked.Length;
            raw.pass_only = passOnly;
            raw.pass_only_count = (nuint)units.PassOnly.Length;
            return raw;
        }
    }

    /// <summary>The units that a query on the grid has to heed. Each takes up the cell that holds its point.</summary>
    public ref struct Occupied
    {
        /// <summary>Cells that may not be entered.</summary>
        public ReadOnlySpan<Point> Blocked { get; set; }

        /// <summary>Cells that may be passed, but not stopped on.</summary>
        public ReadOnlySpan<Point> PassOnly { get; set; }
    }
}
