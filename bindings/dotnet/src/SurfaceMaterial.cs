using System;
using System.Text;

namespace Surefoot
{
    public sealed unsafe partial class SurfaceMaterial
    {
        private const int NameBytes = 64;

        /// <summary>Yours, for footsteps and decals. At most 63 bytes of UTF-8.</summary>
        public string Name
        {
            get
            {
                fixed (byte* name = Raw.Name) return Text.Read(name);
            }
            set
            {
                int length = Encoding.UTF8.GetByteCount(Text.Whole(value, nameof(value)));
                if (length >= NameBytes) throw new ArgumentException($"Name: must be at most {NameBytes - 1} bytes, but is {length}", nameof(value));
                fixed (byte* name = Raw.Name)
                {
                    var bytes = new Span<byte>(name, NameBytes);
                    bytes.Clear();
                    Encoding.UTF8.GetBytes(value.AsSpan(), bytes);
                }
            }
        }

        internal static NativeMaterial* CopyAll(Call call, ReadOnlySpan<SurfaceMaterial> materials)
        {
            NativeMaterial* copies = call.Allocate<NativeMaterial>(materials.Length);
            for (int i = 0; i < materials.Length; ++i) copies[i] = Errors.NotNull(materials[i], nameof(materials)).Raw;
            return copies;
        }
    }
}
