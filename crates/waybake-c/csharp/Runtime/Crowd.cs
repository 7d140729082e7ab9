using System;

namespace Waybake
{
    /// <summary>
    /// Movers that share a map, and keep out of its walls and out of each other. Each span lasts until the same member
    /// is read again, and its buffer is kept, so a frame allocates nothing. Use a crowd from one thread at a time.
    /// </summary>
    public sealed unsafe class Crowd : NativeObject
    {
        Point[] positions, velocities, facings;
        MoverId[] movers, found;
        MoverEvent[] events;
        Blocker[] blockers;
        Line[] lines;

        internal WaybakeCrowd Handle => new WaybakeCrowd { id = Id };

        /// <summary>The map that it walks on. It notices when that changes.</summary>
        public NavMap Map { get; }

        /// <summary>An empty crowd.</summary>
        public Crowd(NavMap map) : this(map, default)
        {
            WaybakeCrowd crowd;
            Check(Native.waybake_crowd_new(map.Handle, &crowd));
            Id = crowd.id;
        }

        Crowd(NavMap map, WaybakeCrowd crowd) => (Map, Id) = (map ?? throw new ArgumentNullException(nameof(map)), crowd.id);

        private protected override void Free() => Native.waybake_crowd_free(Handle);

        /// <summary>The mover of an id, such as that of an event. Using one that has been removed throws.</summary>
        public Mover this[MoverId id] => new Mover(this, id);

        /// <summary>Adds a mover, which stands until it is given an order.</summary>
        public Mover Add(Point position, MoverSettings settings, int floor = 0)
        {
            MoverId id;
            var values = settings.Values;
            fixed (byte* preset = Text(settings.Preset))
            fixed (WaybakeSettingValue* first = values)
            {
                var raw = settings.Pinned(preset, first, values.Length);
                Check(Native.waybake_mover_add(Handle, (uint)floor, position, &raw, &id));
            }
            return this[id];
        }

        /// <summary>Moves everyone on, and replaces the events with those of this step.</summary>
        public void Step(float seconds) => Check(Native.waybake_crowd_step(Handle, seconds));

        /// <summary>Plans all the routes that are waiting, whatever the budget. It replaces the events, as a step does.</summary>
        public void PlanAll() => Check(Native.waybake_crowd_plan_all(Handle));

        /// <summary>The most routes that a step plans, and the most movers that think in it.</summary>
        public void SetBudget(uint plans, uint thoughts = uint.MaxValue) => Check(Native.waybake_crowd_set_budget(Handle, plans, thoughts));

        /// <summary>Tells it how long its last step took and how long one may take. It lowers the detail while it is too slow.</summary>
        public void AdaptDetail(float stepSeconds, float allowedSeconds) =>
            Check(Native.waybake_crowd_adapt_detail(Handle, stepSeconds, allowedSeconds));

        /// <summary>What happened during the last step.</summary>
        public ReadOnlySpan<MoverEvent> Events => Read(ref events, Handle, static (crowd, items, capacity, count) =>
            Native.waybake_crowd_events(crowd, (WaybakeEvent*)items, capacity, count));

        /// <summary>All that stands in the way, for the event of this index if it is <see cref="EventKind.Blocked"/>.</summary>
        public ReadOnlySpan<Blocker> BlockersOf(int eventIndex) => Read(ref blockers, (Handle, eventIndex), static (given, items, capacity, count) =>
            Native.waybake_crowd_blockers(given.Handle, (uint)given.eventIndex, (WaybakeBlocker*)items, capacity, count));

        /// <summary>Every mover, in the order of their indices.</summary>
        public ReadOnlySpan<MoverId> Movers => Read(ref movers, Handle, static (crowd, items, capacity, count) =>
            Native.waybake_crowd_movers(crowd, items, capacity, count));

        /// <summary>Every mover's position, at its index. The place of a removed mover holds NaN. Each read copies them all.</summary>
        public ReadOnlySpan<Point> Positions => Read(ref positions, Handle, static (crowd, items, capacity, count) =>
            Native.waybake_crowd_positions(crowd, items, capacity, count));

        /// <summary>Laid out as <see cref="Positions"/> is.</summary>
        public ReadOnlySpan<Point> Velocities => Read(ref velocities, Handle, static (crowd, items, capacity, count) =>
            Native.waybake_crowd_velocities(crowd, items, capacity, count));

        /// <summary>Laid out as <see cref="Positions"/> is.</summary>
        public ReadOnlySpan<Point> Facings => Read(ref facings, Handle, static (crowd, items, capacity, count) =>
            Native.waybake_crowd_facings(crowd, items, capacity, count));

        /// <summary>The movers whose bodies come within a distance of a point, whatever lies between, the nearest first.</summary>
        public ReadOnlySpan<MoverId> MoversWithin(Point point, float distance, int floor = 0) =>
            Read(ref found, (Handle, floor, point, distance), static (given, items, capacity, count) =>
                Native.waybake_crowd_movers_within(given.Handle, (uint)given.floor, given.point, given.distance, items, capacity, count));

        /// <summary>What all movers have still to walk on a floor.</summary>
        public ReadOnlySpan<Line> DebugLines(int floor = 0) => Read(ref lines, (Handle, floor), static (given, items, capacity, count) =>
            Native.waybake_crowd_debug_lines(given.Handle, (uint)given.floor, items, capacity, count));

        /// <summary>Sends movers as one group with no leader.</summary>
        public void OrderGroup(ReadOnlySpan<MoverId> group, Order order, Formation formation = default)
        {
            fixed (MoverId* first = group)
            fixed (Point* points = order.Points, orElse = order.OrElse, offsets = formation.Offsets)
            fixed (int* floors = order.Floors)
            {
                var raw = order.Pinned(points, orElse, floors);
                var shape = formation.Pinned(offsets);
                Check(Native.waybake_crowd_order_group(Handle, first, (nuint)group.Length, &raw, formation.IsGiven ? &shape : null));
            }
            GC.KeepAlive(order.Route);
        }

        /// <summary>Makes movers follow a leader in formation. With no followers, it disbands the leader's formation.</summary>
        public void Form(MoverId leader, ReadOnlySpan<MoverId> followers, Formation formation)
        {
            fixed (MoverId* first = followers)
            fixed (Point* offsets = formation.Offsets)
            {
                var shape = formation.Pinned(offsets);
                Check(Native.waybake_crowd_form(Handle, leader, first, (nuint)followers.Length, &shape));
            }
        }

        /// <summary>A snapshot for rollback. To keep the doors as they are too, give it a clone of the map.</summary>
        public Crowd Clone(NavMap map = null)
        {
            WaybakeCrowd clone;
            Check(Native.waybake_crowd_clone(Handle, (map ?? Map).Handle, &clone));
            return new Crowd(map ?? Map, clone);
        }

        /// <summary>The whole crowd. Save the map at the same moment.</summary>
        public byte[] Save() => ReadNew<byte, WaybakeCrowd>(Handle, Native.waybake_crowd_save);

        /// <summary>The crowd of a save from any binding, with the same ids. Restore the map first.</summary>
        public static Crowd Restore(NavMap map, ReadOnlySpan<byte> save)
        {
            WaybakeCrowd crowd;
            fixed (byte* bytes = save) map.Check(Native.waybake_crowd_restore(map.Handle, bytes, (nuint)save.Length, &crowd));
            return new Crowd(map, crowd);
        }

        /// <summary>A hash of its clock and of every mover. Compare it between players to find a desync.</summary>
        public ulong Checksum()
        {
            ulong checksum;
            Check(Native.waybake_crowd_checksum(Handle, &checksum));
            return checksum;
        }
    }
}
