using System;

namespace Surefoot
{
    /// <summary>Whether a surface may be found. It is called in no fixed order, and from all of a cast's threads.</summary>
    public delegate bool SurfaceFilter(Surface surface);

    /// <summary>Which surfaces a cast may find.</summary>
    public sealed unsafe class Query
    {
        private static readonly IntPtr OnAccept = Callback.AddressOf<Native.AcceptFn>(RunAccept);

        private NativeQuery raw;

        public Query()
        {
            fixed (NativeQuery* query = &raw) Native.sf_query_init(query, (uint)sizeof(NativeQuery)).Check();
        }

        public uint Groups { get => raw.Groups; set => raw.Groups = value; }
        public uint Mask { get => raw.Mask; set => raw.Mask = value; }
        public bool IncludeSensors { get => raw.IncludeSensors != 0; set => raw.IncludeSensors = value ? (byte)1 : (byte)0; }
        public ReadOnlyMemory<ulong> IgnoreOwners { get; set; }
        public ReadOnlyMemory<SurfaceId> IgnoreSurfaces { get; set; }
        public SurfaceFilter? Accept { get; set; }

        internal static NativeQuery* Copy(Call call, Query? query)
        {
            if (query == null) return null;
            NativeQuery* copy = call.Allocate<NativeQuery>(1);
            *copy = query.ToNative(call);
            return copy;
        }

        internal static NativeQuery* CopyAll(Call call, ReadOnlySpan<Query> queries)
        {
            NativeQuery* copies = call.Allocate<NativeQuery>(queries.Length);
            for (int i = 0; i < queries.Length; ++i) copies[i] = Errors.NotNull(queries[i], nameof(queries)).ToNative(call);
            return copies;
        }

        private NativeQuery ToNative(Call call)
        {
            NativeQuery query = raw;
            ReadOnlySpan<ulong> owners = IgnoreOwners.Span;
            ReadOnlySpan<SurfaceId> surfaces = IgnoreSurfaces.Span;
            query.IgnoreOwners = call.Copy(owners);
            query.IgnoreOwnerCount = (uint)owners.Length;
            query.IgnoreSurfaces = call.Copy(surfaces);
            query.IgnoreSurfaceCount = (uint)surfaces.Length;
            if (Accept is SurfaceFilter accept)
            {
                query.Accept = OnAccept;
                query.User = call.Lend(accept);
            }
            return query;
        }

        [MonoPInvokeCallback(typeof(Native.AcceptFn))]
        private static int RunAccept(void* user, Surface* surface)
        {
            try { return Callback.TargetOf<SurfaceFilter>(user)(*surface) ? 1 : 0; }
            catch (Exception exception) { Callback.Fail(user, exception); }
            return 0;
        }
    }
}
