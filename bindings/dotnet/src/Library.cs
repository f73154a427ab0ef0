using System.Text;

namespace Surefoot
{
    /// <summary>The native library as a whole.</summary>
    public static unsafe class Library
    {
        /// <summary>Its release, as "major.minor.patch".</summary>
        public static string Version => Text.Read(Native.sf_version());

        /// <summary>Its settings, presets, enums and structs, as JSON.</summary>
        public static string Describe()
        {
            using Call call = Call.Begin();
            var json = new Listing<byte>(call);
            while (json.Grew(Native.sf_describe(json.Items, json.Capacity, json.Count))) { }
            return Encoding.UTF8.GetString(json.Items, (int)*json.Count - 1);
        }

        /// <summary>An id for a surface, a replica or a player that follows from a name alone, and is never 0.</summary>
        public static ulong StableId(string name)
        {
            ulong id;
            Native.sf_stable_id(Text.Whole(name, nameof(name)), &id).Check();
            return id;
        }
    }
}
