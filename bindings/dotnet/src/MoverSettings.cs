using System;
using System.Collections.Generic;

namespace Surefoot
{
    public sealed unsafe partial class MoverSettings
    {
        /// <summary>Starts with the defaults, and the feel of a preset.</summary>
        public MoverSettings(Preset preset) : this() => ApplyPreset(preset);

        /// <summary>A setting by its name, such as "MoveSpeed". A flag is 0 or 1.</summary>
        public double this[string name]
        {
            get
            {
                double value;
                fixed (NativeSettings* raw = &Raw) Native.sf_settings_get(raw, Text.Snake(Text.Whole(name, nameof(name))), &value).Check();
                return value;
            }
            set => Set(Text.Snake(Text.Whole(name, nameof(name))), value);
        }

        /// <summary>Replaces the settings of the group "feel".</summary>
        public void ApplyPreset(Preset preset)
        {
            fixed (NativeSettings* raw = &Raw) Native.sf_settings_apply_preset(raw, (uint)preset).Check();
        }

        /// <summary>Throws what a <see cref="Mover"/> would throw, for settings that do not fit together.</summary>
        public void Validate()
        {
            fixed (NativeSettings* raw = &Raw) Native.sf_settings_validate(raw).Check();
        }

        private void Set(string name, double value)
        {
            fixed (NativeSettings* raw = &Raw) Native.sf_settings_set(raw, name, value).Check();
        }
    }

    /// <summary>Describes one of the <see cref="MoverSettings"/>, for an editor or a file of your own.</summary>
    public sealed unsafe class SettingInfo
    {
        private static readonly Lazy<IReadOnlyList<SettingInfo>> Listed = new(() => List().AsReadOnly());

        private readonly NativeSettingInfo raw;

        private SettingInfo(uint index)
        {
            raw.Size = (uint)sizeof(NativeSettingInfo);
            fixed (NativeSettingInfo* info = &raw) Native.sf_setting_at(index, info).Check();
        }

        public static IReadOnlyList<SettingInfo> All => Listed.Value;

        /// <summary>That of its property, such as "MoveSpeed".</summary>
        public string Name => Text.Pascal(Text.Read(raw.Name));
        /// <summary>"body", "collision", "feel", "push" or "abilities".</summary>
        public string Group => Text.Read(raw.Group);
        /// <summary>Such as "m/s", or empty.</summary>
        public string Unit => Text.Read(raw.Unit);
        public string Description => Text.Read(raw.Description);
        public SettingType Type => (SettingType)raw.Type;
        public double Default => raw.DefaultValue;
        public double Min => raw.Min;
        public double Max => raw.Max;
        public bool MinExcluded => raw.MinExcluded != 0;
        public bool MaxExcluded => raw.MaxExcluded != 0;
        /// <summary>Of an enum: the names of its values, from 0.</summary>
        public IReadOnlyList<string> Choices =>
            Array.ConvertAll(Text.Read(raw.Choices).Split(',', StringSplitOptions.RemoveEmptyEntries), Text.Pascal);

        private static List<SettingInfo> List()
        {
            var all = new List<SettingInfo>();
            for (uint index = 0; index < Native.sf_setting_count(); ++index) all.Add(new SettingInfo(index));
            return all;
        }
    }
}
