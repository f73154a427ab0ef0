using System;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Surefoot.Tests
{
    internal static class DeclarationTests
    {
        public static void StructsAreLaidOutAsInTheLibrary()
        {
            Type[] types = typeof(Mover).Assembly.GetTypes().Where(type => type.Namespace == "Surefoot" && type.IsLayoutSequential).ToArray();
            MatchCollection structs = Regex.Matches(Library.Describe(), "\"sf_(\\w+)\": {\"size\": (\\d+), \"fields\": \\[([^\\]]*)");
            Expect.True(structs.Count >= 35);
            foreach (Match described in structs)
            {
                string name = described.Groups[1].Value.Replace("_", "");
                Type type = types.Single(each => Regex.IsMatch(each.Name, $"^(Native|Mover|Body)?{name}$", RegexOptions.IgnoreCase));
                Expect.Equal($"{name} {described.Groups[2]}", $"{name} {Marshal.SizeOf(type)}");
                foreach (Match field in Regex.Matches(described.Groups[3].Value, "\"name\": \"(\\w+)\".*\"offset\": (\\d+)"))
                {
                    string member = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                        .Single(each => Regex.IsMatch(each.Name, $"^{field.Groups[1].Value.Replace("_", "")}0?$", RegexOptions.IgnoreCase)).Name;
                    Expect.Equal($"{name}.{member} {field.Groups[2]}", $"{name}.{member} {Marshal.OffsetOf(type, member)}");
                }
            }
        }

        public static void EachSettingOfTheLibraryIsAProperty()
        {
            Expect.Equal(typeof(MoverSettings).GetProperties().Count(each => each.GetIndexParameters().Length == 0), SettingInfo.All.Count);
            foreach (SettingInfo info in SettingInfo.All)
            {
                var settings = new MoverSettings();
                PropertyInfo property = typeof(MoverSettings).GetProperty(info.Name)!;
                double Read() => Convert.ToDouble(property.GetValue(settings), CultureInfo.InvariantCulture);
                Expect.Equal(info.Default, Read());
                double other = info.Type == SettingType.Number ? 0.125 : info.Default == 1 ? 0 : 1;
                property.SetValue(settings, info.Type == SettingType.Enum ? Enum.ToObject(property.PropertyType, (int)other)
                    : Convert.ChangeType(other, property.PropertyType, CultureInfo.InvariantCulture));
                Expect.Equal(other, Read());
                Expect.Equal(info.Name, SettingInfo.All.Single(each => settings[each.Name] != each.Default).Name);
            }
        }

        public static void SettingsDescribeThemselves()
        {
            SettingInfo radius = SettingInfo.All.Single(each => each.Name == "Radius");
            Expect.Equal(("body", "m", 0.0, true, double.PositiveInfinity, true, "The capsule's radius.", 0),
                (radius.Group, radius.Unit, radius.Min, radius.MinExcluded, radius.Max, radius.MaxExcluded, radius.Description, radius.Choices.Count));
            Expect.True(SettingInfo.All.Single(each => each.Name == "UpSource").Choices.SequenceEqual(Enum.GetNames(typeof(UpSource))));
            Expect.True(Regex.IsMatch(Library.Version, @"^\d+\.\d+\.\d+$"));
        }

        public static void AMoverCopiesItsSettings()
        {
            var settings = new MoverSettings(Preset.Platformer) { ["JumpHeight"] = 2 };
            MoverSettings clone = settings.Clone();
            using var mover = new Mover(settings);
            settings.JumpHeight = 3;
            Expect.Equal((2.0, 2.0, 1u), (clone.JumpHeight, mover.GetSettings().JumpHeight, mover.GetSettings().AirJumps));
        }

        public static void MirroringAgreesWithUnitysAxes()
        {
            // A quarter turn to the right there takes forward, which is +Z, to +X.
            Quat right = Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 2);
            Vec3 forward = new Vec3(0, 0, 1).MirrorZ();
            Expect.Near(new Vec3(1, 0, 0), Vector3.Transform((Vector3)forward, (Quaternion)right.MirrorZ()));
            Quat any = Quaternion.CreateFromYawPitchRoll(1, 2, 3);
            var point = new Vec3(1, 2, 3);
            Vec3 turned = Vector3.Transform((Vector3)point, (Quaternion)any);
            Expect.Near(turned.MirrorZ(), Vector3.Transform((Vector3)point.MirrorZ(), (Quaternion)any.MirrorZ()), 1e-5);

            using var yard = new Yard();
            yard.Run(60, new MoverInput { Forward = 1, Yaw = -Math.PI / 2 });
            Expect.Near(new Vec3(4, Yard.Standing, 0), yard.State.Position.MirrorZ(), 1e-3);
        }
    }
}
