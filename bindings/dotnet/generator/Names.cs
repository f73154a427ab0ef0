using System.Security;
using System.Text.RegularExpressions;

namespace Surefoot.Generator;

/// <summary>What the things of the C API are called in C#.</summary>
internal sealed class Names(Header header)
{
    /// <summary>Structs whose defaults are not zeros are classes, because a struct of C# 9 can only start as zeros.</summary>
    public static readonly Dictionary<string, string> Classes = new()
    {
        ["sf_surface"] = "SurfaceDef",
        ["sf_motion"] = "SurfaceMotion",
        ["sf_material"] = "SurfaceMaterial",
        ["sf_settings"] = "MoverSettings",
        ["sf_prediction_settings"] = "PredictionSettings",
        ["sf_net_settings"] = "NetSettings",
    };

    private static readonly Dictionary<string, string> Irregular = new()
    {
        ["void"] = "void",
        ["char"] = "byte",
        ["float"] = "float",
        ["double"] = "double",
        ["int32_t"] = "int",
        ["uint8_t"] = "byte",
        ["uint16_t"] = "ushort",
        ["uint32_t"] = "uint",
        ["uint64_t"] = "ulong",
        ["sf_surface"] = "Surface",
        ["sf_state"] = "MoverState",
        ["sf_input"] = "MoverInput",
        ["sf_report"] = "MoverReport",
        ["sf_view"] = "MoverView",
        ["sf_impulse"] = "BodyImpulse",
        ["SF_OK"] = "Status",
        ["SF_STEPPER_SCALAR"] = "StepperOptions",
        ["SF_MOVE_NO_STEPS"] = "MoveOptions",
        ["SF_MAX_STATE_BYTES"] = "ByteLimit",
    };

    public static string Pascal(string name) =>
        string.Concat(name.Split('_').Select(word => char.ToUpperInvariant(word[0]) + word[1..].ToLowerInvariant()));

    public static string Camel(string name) => char.ToLowerInvariant(name[0]) + Pascal(name)[1..];

    /// <summary>A constant without the words that all of its enum start with.</summary>
    public static string Member(Constant constant, List<Constant> all)
    {
        string[] words = constant.Name.Split('_');
        int shared = Enumerable.Range(1, Math.Min(2, words.Length - 1))
            .Last(count => all.All(other => other.Name.Split('_').Take(count).SequenceEqual(words.Take(count))));
        return Pascal(string.Join('_', words.Skip(shared)));
    }

    public string Type(string name)
    {
        if (Irregular.TryGetValue(name, out string? known)) return known;
        if (!name.StartsWith("sf_", StringComparison.Ordinal)) throw new InvalidDataException($"surefoot.h: {name} has no name in C#");
        bool holdsPointers = header.Structures.Any(each => each.Name == name && each.Fields.Any(field => field.Stars > 0));
        return (holdsPointers || Classes.ContainsKey(name) ? "Native" : "") + Pascal(name[3..]);
    }

    /// <summary>The type of a field, or of a callback's parameter.</summary>
    public string Type(Variable variable) =>
        variable.Type.EndsWith("_fn", StringComparison.Ordinal) ? "IntPtr"
        : header.Handles.Contains(variable.Type) ? "IntPtr" + new string('*', variable.Stars - 1)
        : Type(variable.Type) + new string('*', variable.Stars);

    /// <summary>A comment of the header as XML, less its sentences about C's functions.</summary>
    public string Documentation(string comment)
    {
        string text = Regex.Replace(SecurityElement.Escape(comment), @"`(\w+)`", match => $"<c>{Pascal(match.Groups[1].Value)}</c>");
        foreach ((string name, List<Constant> constants) in header.Enums)
        {
            foreach (Constant constant in constants)
                text = Regex.Replace(text, $@"\b{constant.Name}\b", $"<c>{Type(name)}.{Member(constant, constants)}</c>");
        }
        IEnumerable<string> kept = Regex.Split(text, @"(?<=\.) ").Where(sentence => !Regex.IsMatch(sentence, "sf_|SF_|^A uint|^A double|is optional wherever"));
        return string.Join(' ', kept).Replace("INFINITY", "infinite").Replace("&apos;", "'");
    }
}
