using System.Globalization;
using System.Text.RegularExpressions;

namespace Surefoot.Generator;

/// <summary>A field or a parameter. <c>Type</c> is without <c>const</c> and stars.</summary>
internal sealed record Variable(string Type, int Stars, bool IsConst, string Name, int Count, string Comment);
internal sealed record Structure(string Name, string Comment, List<Variable> Fields);
internal sealed record Constant(string Name, string Value, string Comment);
internal sealed record Function(Variable Result, List<Variable> Parameters);

/// <summary>The declarations of surefoot.h.</summary>
internal sealed class Header(string text)
{
    private const string Comment = @"/\*(?<comment>(?:(?!\*/).)*)\*/";

    public List<string> Handles { get; } = [.. Find(text, @"typedef struct (\w+) \1;").Select(match => match.Groups[1].Value)];

    public List<Structure> Structures { get; } =
    [
        .. Find(text, $@"(?:{Comment}\n)?typedef struct (?<name>\w+) \{{(?<body>.*?)\}}").Select(match =>
            new Structure(match.Groups["name"].Value, CommentOf(match), FieldsOf(match.Groups["body"].Value))),
    ];

    /// <summary>The members of each enum, by its name or else by that of its first member.</summary>
    public Dictionary<string, List<Constant>> Enums { get; } =
        Find(text, @"^(?:typedef )?enum (?:(\w+) )?\{(.*?)\}").ToDictionary(
            match => match.Groups[1].Success ? match.Groups[1].Value : ConstantsOf(match.Groups[2].Value)[0].Name,
            match => ConstantsOf(match.Groups[2].Value));

    public List<Function> Functions { get; } = [.. Find(text, @"^SF_API ([^(]+)\((.*?)\);").Select(FunctionOf)];

    public List<Function> Callbacks { get; } = [.. Find(text, @"^typedef (\w+ \(\*\w+)\)\((.*?)\);").Select(FunctionOf)];

    private static MatchCollection Find(string text, string pattern) =>
        Regex.Matches(text, pattern, RegexOptions.Singleline | RegexOptions.Multiline);

    // A comment after a declaration wins over a heading before it.
    private static string CommentOf(Match match) => Regex.Replace(match.Groups["comment"].Value, @"\n *\*", "").Trim();

    private static List<Constant> ConstantsOf(string body) =>
    [
        .. Find(body, $@"(SF_\w+) = (\d+),?(?: *{Comment})?").Select(match =>
            new Constant(match.Groups[1].Value, match.Groups[2].Value, CommentOf(match))),
    ];

    private static Function FunctionOf(Match match) => new(
        VariableOf(match.Groups[1].Value.Replace("(*", ""), ""),
        [.. match.Groups[2].Value.Split(',').Where(each => each != "void").Select(each => VariableOf(each, ""))]);

    private static List<Variable> FieldsOf(string body)
    {
        List<Variable> fields = [];
        foreach (Match match in Find(body, $@"\s*(?:{Comment}\s*)?(?<names>[^;/]+);(?: *{Comment})?"))
        {
            string[] names = match.Groups["names"].Value.Split(',');
            Variable first = VariableOf(names[0], CommentOf(match));
            fields.Add(first);
            fields.AddRange(names.Skip(1).Select(name => VariableOf(first.Type + name, first.Comment)));
        }
        return fields;
    }

    private static Variable VariableOf(string declaration, string comment)
    {
        Match match = Regex.Match(declaration.Replace("const", ""), @"^\s*(\w+)[\s*]+(\w+)(?:\[(\d+)\])?\s*$");
        if (!match.Success) throw new InvalidDataException($"surefoot.h: cannot read \"{declaration.Trim()}\"");
        int count = match.Groups[3].Success ? int.Parse(match.Groups[3].Value, CultureInfo.InvariantCulture) : 0;
        return new(match.Groups[1].Value, declaration.Count(letter => letter == '*'), declaration.Contains("const "),
            match.Groups[2].Value, count, comment);
    }
}
