using System;
using System.Text;

namespace Tsuzura
{
    /// <summary>A call that failed, with the library's status and message.</summary>
    public sealed class TsuzuraException : Exception
    {
        public TsuzuraException(int status, string message) : base(message)
        {
            Status = status;
        }

        public int Status { get; }
    }

    public static unsafe partial class Native
    {
        /// <summary>Copies a string that the library gave.</summary>
        public static string Text(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString(text, length);
        }
    }

    /// <summary>Owns a tsz_scene. Give <see cref="Handle"/> to the calls in <see cref="Native"/>.</summary>
    public sealed unsafe class Scene : IDisposable
    {
        public Scene()
        {
            IntPtr created;
            int status = Native.tsz_scene_create(null, &created);
            if (status != Native.TSZ_OK)
            {
                throw new TsuzuraException(status, "cannot make a scene");
            }
            Handle = created;
        }

        /// <summary>Null once disposed, which every call refuses.</summary>
        public IntPtr Handle { get; private set; }

        /// <summary>Throws if a call on this scene failed.</summary>
        public void Check(int status)
        {
            if (status == Native.TSZ_OK)
            {
                return;
            }
            if (Handle == IntPtr.Zero)
            {
                throw new ObjectDisposedException(nameof(Scene));
            }
            throw new TsuzuraException(status, Native.Text(Native.tsz_scene_get_error(Handle)));
        }

        /// <summary>Adds a scene file or a map, and gives its first item.</summary>
        public uint Load(string path)
        {
            uint first;
            Check(Native.tsz_scene_load(Handle, path, null, &first));
            return first;
        }

        public uint Find(uint kind, string name)
        {
            uint found;
            Check(Native.tsz_scene_find(Handle, kind, name, &found));
            return found;
        }

        public uint[] List(uint kind)
        {
            uint count;
            Check(Native.tsz_scene_list(Handle, kind, null, 0, &count));
            var handles = new uint[count];
            fixed (uint* first = handles)
            {
                Check(Native.tsz_scene_list(Handle, kind, first, count, &count));
            }
            return handles;
        }

        // There is no finalizer: it could destroy the scene during a call that was given the bare handle.
        public void Dispose()
        {
            Native.tsz_scene_destroy(Handle);
            Handle = IntPtr.Zero;
        }
    }
}
