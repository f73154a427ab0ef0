using System.Text;
using System.Text.Json.Nodes;

namespace Surefoot.Generator;

/// <summary>Writes the enums, structs, settings and imported functions in C#.</summary>
internal sealed class Declarations(Header header, JsonNode description)
{
    private static readonly string[] InternalEnums = ["Status", "ByteLimit", "Conversion"];
    private static readonly string[] LentHandles = ["sf_motor", "sf_sink"];

    private readonly Names names = new(header);
    private readonly StringBuilder code = new();

    public string Write()
    {
        code.Append("using System;\nusing System.Runtime.InteropServices;\n\nnamespace Surefoot\n{\n");
        foreach ((string name, List<Constant> constants) in header.Enums) WriteEnum(names.Type(name), constants);
        foreach (Structure structure in header.Structures)
        {
            WriteStruct(structure);
            if (Names.Classes.TryGetValue(structure.Name, out string? name)) WriteClass(name, structure);
        }
        WriteImports();
        return code.Append("}\n").ToString();
    }

    private void Line(int depth, string text) => code.Append(' ', 4 * depth).Append(text).Append('\n');

    private void Document(int depth, string comment)
    {
        string text = names.Documentation(comment);
        if (text != "") Line(depth, $"/// <summary>{text}</summary>");
    }

    private void Open(string declaration)
    {
        Line(1, declaration);
        Line(1, "{");
    }

    private void Close() => Line(1, "}\n");

    private void WriteEnum(string name, List<Constant> constants)
    {
        bool isFlags = name.EndsWith("Options", StringComparison.Ordinal);
        if (isFlags) Line(1, "[Flags]");
        Open($"{(InternalEnums.Contains(name) ? "internal" : "public")} enum {name}");
        if (isFlags) Line(2, "None = 0,");
        foreach (Constant constant in constants)
        {
            Document(2, constant.Comment);
            Line(2, $"{Names.Member(constant, constants)} = {constant.Value},");
        }
        Close();
    }

    private static bool IsHidden(Variable field) => field.Name == "size" || field.Name.StartsWith("reserved", StringComparison.Ordinal);

    /// <summary>The type that users see. Only settings.json knows which numbers are flags and enums.</summary>
    private string PublicType(Structure structure, Variable field)
    {
        JsonNode? described = description["structs"]![structure.Name]?["fields"]!.AsArray()
            .SingleOrDefault(each => (string?)each!["name"] == field.Name);
        if ((string?)described?["type"] == "flag") return "bool";
        return described?["enum"] is JsonNode name ? names.Type((string)name!) : names.Type(field);
    }

    private static string CommentOf(Variable field, string type) => type == "bool" ? field.Comment.Replace("If 0", "If false") : field.Comment;

    private void WriteStruct(Structure structure)
    {
        string name = names.Type(structure.Name);
        bool isInternal = name.StartsWith("Native", StringComparison.Ordinal);
        if (!isInternal) Document(1, structure.Comment);
        Line(1, "[StructLayout(LayoutKind.Sequential)]");
        Open($"{(isInternal ? "internal" : "public")} unsafe partial struct {name}");
        foreach (Variable field in structure.Fields)
        {
            string stored = names.Type(field), shown = PublicType(structure, field), member = Names.Pascal(field.Name);
            if (field.Count > 0 && stored == "byte")
            {
                Line(2, $"internal fixed byte {member}[{field.Count}];");
                continue;
            }
            if (IsHidden(field))
            {
                Line(2, $"internal {stored} {member};");
                continue;
            }
            // A bool or an enum is kept as C's own type, so that the struct is blittable.
            string kept = Names.Camel(field.Name);
            if (shown != stored) Line(2, $"private {stored} {kept};");
            if (!isInternal) Document(2, CommentOf(field, shown));
            if (field.Count > 0)
                Line(2, $"public {shown} {string.Join(", ", Enumerable.Range(0, field.Count).Select(index => member + index))};");
            else if (shown == stored)
                Line(2, $"public {shown} {member};");
            else if (shown == "bool")
                Line(2, $"public bool {member} {{ readonly get => {kept} != 0; set => {kept} = value ? (byte)1 : (byte)0; }}");
            else
                Line(2, $"public {shown} {member} {{ readonly get => ({shown}){kept}; set => {kept} = checked(({stored})value); }}");
        }
        Close();
    }

    private void WriteClass(string name, Structure structure)
    {
        string raw = names.Type(structure.Name);
        Document(1, structure.Comment);
        Open($"public sealed unsafe partial class {name}");
        Line(2, $"internal {raw} Raw;\n");
        Line(2, "/// <summary>Starts with the defaults.</summary>");
        Line(2, $"public {name}() {{ fixed ({raw}* raw = &Raw) Native.{structure.Name}_init(raw, (uint)sizeof({raw})).Check(); }}\n");
        Line(2, $"public {name} Clone() => ({name})MemberwiseClone();\n");
        if (structure.Name == "sf_settings")
        {
            foreach (JsonNode? setting in description["settings"]!.AsArray()) WriteSetting(structure, setting!);
        }
        else
        {
            foreach (Variable field in structure.Fields.Where(field => !IsHidden(field) && field.Count == 0))
            {
                string type = PublicType(structure, field), member = Names.Pascal(field.Name);
                Document(2, CommentOf(field, type));
                Line(2, $"public {type} {member} {{ get => Raw.{member}; set => Raw.{member} = value; }}");
            }
        }
        Close();
    }

    private void WriteSetting(Structure structure, JsonNode setting)
    {
        string name = (string)setting["name"]!, member = Names.Pascal(name), unit = (string)setting["unit"]!;
        string type = PublicType(structure, structure.Fields.Single(field => field.Name == name));
        bool isEnum = (string?)setting["type"] == "enum";
        string usual = isEnum ? Names.Pascal((string)setting["values"]![(int)setting["default"]!]!) : setting["default"]!.ToString();
        Document(2, $"{setting["description"]} Default: {$"{usual} {unit}".Trim()}.");
        string number = type == "bool" ? "value ? 1 : 0" : isEnum ? "(int)value" : "value";
        Line(2, $"public {type} {member} {{ get => Raw.{member}; set => Set(\"{name}\", {number}); }}");
    }

    private string ImportedType(Function function, Variable parameter)
    {
        if (parameter is { Type: "char", IsConst: true }) return "[MarshalAs(UnmanagedType.LPUTF8Str)] string";
        if (!header.Handles.Contains(parameter.Type) || LentHandles.Contains(parameter.Type)) return names.Type(parameter);
        if (parameter.Stars == 2) return parameter.IsConst ? "IntPtr*" : "out IntPtr";
        return function.Result.Name.EndsWith("_destroy", StringComparison.Ordinal) ? "IntPtr" : "Handle";
    }

    private static string Signature(Function function, Func<Variable, string> typeOf) =>
        string.Join(", ", function.Parameters.Select(parameter => $"{typeOf(parameter)} {Names.Camel(parameter.Name)}"));

    private void WriteImports()
    {
        Open("internal static unsafe class Native");
        Line(2, $"public const uint AbiVersion = {description["abiVersion"]};");
        Line(2, "private const string LibraryName = \"surefoot_c\";\n");
        foreach (Function callback in header.Callbacks)
        {
            Line(2, "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]");
            Line(2, $"public delegate {names.Type(callback.Result)} {names.Type(callback.Result.Name)}({Signature(callback, names.Type)});");
        }
        foreach (Function function in header.Functions)
        {
            string parameters = Signature(function, parameter => ImportedType(function, parameter));
            Line(2, "[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]");
            Line(2, $"public static extern {names.Type(function.Result)} {function.Result.Name}({parameters});");
        }
        Line(1, "}");
    }
}
