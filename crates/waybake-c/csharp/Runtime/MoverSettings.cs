using System.Collections.Generic;

namespace Waybake
{
    /// <summary>How a mover handles. All that stays null follows from the preset, the radius and the speed.</summary>
    public sealed partial class MoverSettings
    {
        readonly List<WaybakeSettingValue> values = new List<WaybakeSettingValue>();

        public float Radius { get; }
        public float Speed { get; }
        public string Preset { get; }

        /// <summary>The preset is "hero", "minion", "boss", "vehicle", one of the game's own, or null.</summary>
        public MoverSettings(float radius, float speed, string preset = null) => (Radius, Speed, Preset) = (radius, speed, preset);

        /// <summary>One of the game's own presets, which the map carries.</summary>
        public MoverSettings(string preset) => Preset = preset;

        internal WaybakeSettingValue[] Values => values.ToArray();

        internal unsafe WaybakeSettings Pinned(byte* preset, WaybakeSettingValue* first, int count) =>
            new WaybakeSettings { preset = preset, radius = Radius, speed = Speed, values = first, value_count = (nuint)count };

        double? this[Setting setting]
        {
            get => values.FindIndex(given => given.setting == (uint)setting) is var at && at >= 0 ? values[at].value : (double?)null;
            set
            {
                values.RemoveAll(given => given.setting == (uint)setting);
                if (value.HasValue) values.Add(new WaybakeSettingValue { setting = (uint)setting, value = value.Value });
            }
        }

        static bool? ToFlag(double? value) => value.HasValue ? value != 0 : (bool?)null;
        static double? FromFlag(bool? flag) => flag.HasValue ? (flag.Value ? 1 : 0) : (double?)null;
    }
}
