using System;

namespace Waybake
{
    /// <summary>A mover in a crowd. An order holds until it is done or another replaces it.</summary>
    public readonly unsafe struct Mover
    {
        public Crowd Crowd { get; }
        public MoverId Id { get; }

        internal Mover(Crowd crowd, MoverId id) => (Crowd, Id) = (crowd, id);

        public static implicit operator MoverId(Mover mover) => mover.Id;

        public Point Position => State().position;

        /// <summary>Where a physics engine owns the position, this is the velocity to give it.</summary>
        public Point Velocity => State().velocity;

        /// <summary>The way that it faces, with a length of 1.</summary>
        public Point Facing => State().facing;
        public float AngularVelocity => State().angular_velocity;
        public int Floor => (int)State().floor;
        public Status Status => (Status)State().status;

        /// <summary>What it is making for or has reached.</summary>
        public Point? Goal => GoalFloor.HasValue ? State().goal : (Point?)null;
        public int? GoalFloor => NativeObject.Index(State().goal_floor);

        /// <summary>From 0 to 1. It grows while the mover gets nowhere.</summary>
        public float Stress => State().stress;

        /// <summary>The points that it has still to pass, in a buffer that grows if it must.</summary>
        public ReadOnlySpan<Point> PointsAhead(ref Point[] buffer) => Crowd.Read(ref buffer, this, static (mover, items, capacity, count) =>
            Native.waybake_mover_points_ahead(mover.Crowd.Handle, mover.Id, items, capacity, count));

        /// <summary>Replaces its order, unless it already has this one.</summary>
        public void Order(Order order)
        {
            fixed (Point* points = order.Points, orElse = order.OrElse)
            fixed (int* floors = order.Floors)
            {
                var raw = order.Pinned(points, orElse, floors);
                Crowd.Check(Native.waybake_mover_order(Crowd.Handle, Id, &raw));
            }
            GC.KeepAlive(order.Route);
        }

        /// <summary>Orders it to a point. With <paramref name="partial"/> it gets as near as it can to one out of reach.</summary>
        public void GoTo(Point goal, bool partial = false, int floor = 0) =>
            Order(new Order { Points = new ReadOnlySpan<Point>(&goal, 1), Partial = partial, Floor = floor });

        /// <summary>Moves the goal of its order, to chase something that moves. It can be called in every frame.</summary>
        public void MoveGoal(Point goal, int floor = 0) => Crowd.Check(Native.waybake_mover_move_goal(Crowd.Handle, Id, (uint)floor, goal));

        /// <summary>Takes its order away. It brakes, and stays where it comes to rest.</summary>
        public void Stop() => Crowd.Check(Native.waybake_mover_stop(Crowd.Handle, Id));

        /// <summary>Steers it as a player does, until it is stopped or given an order.</summary>
        public void Steer(Point velocity) => Crowd.Check(Native.waybake_mover_steer(Crowd.Handle, Id, velocity));

        /// <summary>Feeds back its real position, or teleports it. It stays on its floor unless it is given another.</summary>
        public void SetPosition(Point position, int? floor = null) =>
            Crowd.Check(Native.waybake_mover_set_position(Crowd.Handle, Id, (uint)(floor ?? Floor), position));

        /// <summary>Gives it a velocity at once, as a knock does.</summary>
        public void SetVelocity(Point velocity) => Crowd.Check(Native.waybake_mover_set_velocity(Crowd.Handle, Id, velocity));

        public void SetFacing(Point direction) => Crowd.Check(Native.waybake_mover_set_facing(Crowd.Handle, Id, direction));

        /// <summary>Changes its top speed, with its handling following. At 0 it is rooted.</summary>
        public void SetSpeed(float speed) => Crowd.Check(Native.waybake_mover_set_speed(Crowd.Handle, Id, speed));

        /// <summary>Puts it at the far end of the link that it waits at, and lets it go on.</summary>
        public void FinishLink() => Crowd.Check(Native.waybake_mover_finish_link(Crowd.Handle, Id));

        /// <summary>Takes it out of its crowd. Those that chase or follow it stop.</summary>
        public void Remove() => Crowd.Check(Native.waybake_mover_remove(Crowd.Handle, Id));

        /// <summary>One setting as a number. A flag is 0 or 1, and NaN is one that is switched off.</summary>
        public double Get(Setting setting)
        {
            double value;
            Crowd.Check(Native.waybake_mover_setting(Crowd.Handle, Id, (uint)setting, &value));
            return value;
        }

        /// <summary>Changes one setting, and no other.</summary>
        public void Set(Setting setting, double value) => Crowd.Check(Native.waybake_mover_set_setting(Crowd.Handle, Id, (uint)setting, value));

        /// <summary>Replaces all its settings.</summary>
        public void SetSettings(MoverSettings settings)
        {
            var values = settings.Values;
            fixed (byte* preset = NativeObject.Text(settings.Preset))
            fixed (WaybakeSettingValue* first = values)
            {
                var raw = settings.Pinned(preset, first, values.Length);
                Crowd.Check(Native.waybake_mover_set_settings(Crowd.Handle, Id, &raw));
            }
        }

        WaybakeMoverState State()
        {
            WaybakeMoverState state;
            Crowd.Check(Native.waybake_mover_state(Crowd.Handle, Id, &state));
            return state;
        }
    }
}
