using System;

namespace Waybake
{
    /// <summary>A baked map, with one state of its doors, links and edits. Any thread may use it.</summary>
    public sealed unsafe partial class NavMap : NativeObject
    {
        internal WaybakeMap Handle => new WaybakeMap { id = Id };

        /// <summary>Loads a blob, which <c>waybake bake</c> has made.</summary>
        public NavMap(ReadOnlySpan<byte> blob)
        {
            WaybakeMap map;
            fixed (byte* bytes = blob) Check(Native.waybake_map_load(bytes, (nuint)blob.Length, &map));
            Id = map.id;
        }

        NavMap(WaybakeMap map) => Id = map.id;

        private protected override void Free() => Native.waybake_map_free(Handle);

        /// <summary>A cheap copy that changes on its own.</summary>
        public NavMap Clone()
        {
            WaybakeMap clone;
            Check(Native.waybake_map_clone(Handle, &clone));
            return new NavMap(clone);
        }

        /// <summary>The least and the greatest corner of a floor.</summary>
        public Line Bounds(int floor = 0)
        {
            Line corners;
            Check(Native.waybake_map_bounds(Handle, (uint)floor, &corners));
            return corners;
        }

        /// <summary>How many things of a kind there are. Doors and links that have been removed stay listed.</summary>
        public int Count(Thing kind)
        {
            nuint count;
            Check(Native.waybake_map_count(Handle, (uint)kind, &count));
            return (int)count;
        }

        /// <summary>The index of the first thing of a name. The exception lists those that the map has.</summary>
        public int Find(Thing kind, string name)
        {
            uint index;
            fixed (byte* text = Text(name)) Check(Native.waybake_map_find(Handle, (uint)kind, text, &index));
            return (int)index;
        }

        public string NameOf(Thing kind, int index) =>
            ReadText(Handle, (map, text, capacity, count) => Native.waybake_map_name(map, (uint)kind, (uint)index, text, capacity, count));

        /// <summary>A custom property from the map: a string, a double for a number or a bool, or else null.</summary>
        public object PropertyOf(Thing kind, int index, string name)
        {
            var property = default(WaybakeProperty);
            var text = ReadText(Handle, (map, value, capacity, count) =>
            {
                WaybakeProperty found;
                fixed (byte* key = Text(name))
                {
                    var result = Native.waybake_map_property(map, (uint)kind, (uint)index, key, &found, value, capacity, count);
                    property = found;
                    return result;
                }
            });
            return property.is_text ? text : double.IsNaN(property.number) ? null : (object)property.number;
        }

        public Marker Marker(string name) => Marker(Find(Thing.Marker, name));

        public Marker Marker(int index)
        {
            WaybakeMarkerInfo info;
            Check(Native.waybake_map_marker(Handle, (uint)index, &info));
            return new Marker
            {
                Index = index,
                Name = NameOf(Thing.Marker, index),
                Class = ReadText(Handle, (map, text, capacity, count) => Native.waybake_map_marker_class(map, (uint)index, text, capacity, count)),
                Position = info.position,
                Floor = (int)info.floor,
                Points = ReadNew<Point, WaybakeMap>(Handle, (map, points, capacity, count) =>
                    Native.waybake_map_marker_points(map, (uint)index, points, capacity, count)),
            };
        }

        /// <summary>How far the routes of a profile keep from walls.</summary>
        public float RadiusOf(int profile)
        {
            float radius;
            Check(Native.waybake_map_profile_radius(Handle, (uint)profile, &radius));
            return radius;
        }

        public DoorInfo Door(int door)
        {
            WaybakeDoorInfo info;
            Check(Native.waybake_map_door(Handle, (uint)door, &info));
            return new DoorInfo(info);
        }

        public LinkInfo Link(int link)
        {
            WaybakeLinkInfo info;
            Check(Native.waybake_map_link(Handle, (uint)link, &info));
            return new LinkInfo(info);
        }

        /// <summary>Opens or closes a door. Movers notice at their next step.</summary>
        public void SetDoorOpen(int door, bool isOpen) => Check(Native.waybake_map_set_door_open(Handle, (uint)door, isOpen));

        public void SetLinkOpen(int link, bool isOpen) => Check(Native.waybake_map_set_link_open(Handle, (uint)link, isOpen));

        /// <summary>Lets only those use a door that have one of these keys, with a bit for each. With 0, anyone may.</summary>
        public void LockDoor(int door, uint keys) => Check(Native.waybake_map_lock_door(Handle, (uint)door, keys));

        public void LockLink(int link, uint keys) => Check(Native.waybake_map_lock_link(Handle, (uint)link, keys));

        /// <summary>Lets those that open doors plan through this one while it is closed. If the cost is infinite, nobody can.</summary>
        public void SetOpeningCost(int door, float cost) => Check(Native.waybake_map_set_opening_cost(Handle, (uint)door, cost));

        /// <summary>Replaces the areas in one of 32 layers of extra costs. Each takes its points from the list in turn.</summary>
        public void SetExtraCosts(byte layer, ReadOnlySpan<ExtraCost> areas, ReadOnlySpan<Point> points, int floor = 0)
        {
            fixed (ExtraCost* first = areas)
            fixed (Point* corners = points)
                Check(Native.waybake_map_set_extra_costs(
                    Handle, (uint)floor, layer, (WaybakeExtraCost*)first, (nuint)areas.Length, corners, (nuint)points.Length));
        }

        /// <summary>All that has changed since the map was loaded.</summary>
        public byte[] Save() => ReadNew<byte, WaybakeMap>(Handle, Native.waybake_map_save);

        /// <summary>Makes the map what one with the same blob was when it was saved.</summary>
        public void Restore(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save) Check(Native.waybake_map_restore(Handle, bytes, (nuint)save.Length));
        }

        /// <summary>The same, but it also takes a save that was made before a later release baked the level anew.</summary>
        public void RestoreAnew(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save) Check(Native.waybake_map_restore_anew(Handle, bytes, (nuint)save.Length));
        }

        /// <summary>A number that differs after each edit, and between different maps.</summary>
        public ulong Revision
        {
            get
            {
                ulong revision;
                Check(Native.waybake_map_revision(Handle, &revision));
                return revision;
            }
        }

        /// <summary>The same for maps that have had the same edits in the same order. Compare it to find a desync.</summary>
        public ulong Checksum()
        {
            ulong checksum;
            Check(Native.waybake_map_checksum(Handle, &checksum));
            return checksum;
        }

        /// <summary>Lines to draw. Keep them until the <see cref="Revision"/> changes.</summary>
        public Line[] DebugLines(DebugLayer layer, int profile = 0, int floor = 0) =>
            ReadNew<Line, WaybakeMap>(Handle, (map, lines, capacity, count) =>
                Native.waybake_map_debug_lines(map, (uint)floor, (uint)profile, (uint)layer, lines, capacity, count));

        /// <summary>The same for the mesh, which covers where a mover's centre can be.</summary>
        public Triangle[] DebugTriangles(int profile = 0, int floor = 0) =>
            ReadNew<Triangle, WaybakeMap>(Handle, (map, triangles, capacity, count) =>
                Native.waybake_map_debug_triangles(map, (uint)floor, (uint)profile, triangles, capacity, count));
    }
}
