using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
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

    /// <summary>Strings in native memory, for the length of one call.</summary>
    sealed unsafe class NativeTexts : IDisposable
    {
        readonly List<IntPtr> blocks = new List<IntPtr>();

        public byte* Add(string text)
        {
            if (text == null)
            {
                return null;
            }
            byte[] bytes = Encoding.UTF8.GetBytes(text + "\0");
            IntPtr block = Marshal.AllocHGlobal(bytes.Length);
            blocks.Add(block);
            Marshal.Copy(bytes, 0, block, bytes.Length);
            return (byte*)block;
        }

        public void Dispose()
        {
            blocks.ForEach(Marshal.FreeHGlobal);
            blocks.Clear();
        }
    }

    /// <summary>Owns a tsz_scene. Native.cs gives it a method for each call that takes a scene.</summary>
    public sealed unsafe partial class Scene : IDisposable
    {
        public Scene() : this(tsz_scene_desc.Default())
        {
        }

        /// <summary>The description holds the scene's memory limit.</summary>
        public Scene(tsz_scene_desc desc)
        {
            IntPtr created;
            int status = Native.tsz_scene_create(&desc, &created);
            if (status != Native.TSZ_OK)
            {
                throw new TsuzuraException(status, "cannot make a scene: " + Native.Text(Native.tsz_status_get_name(status)));
            }
            Handle = created;
        }

        /// <summary>Null once disposed, which every call refuses.</summary>
        public IntPtr Handle { get; private set; }

        /// <summary>The options of each load that is given none of its own.</summary>
        public LoadOptions DefaultLoadOptions { get; set; } = new LoadOptions();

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

        static uint CountElements(Array values, int width, string name)
        {
            int length = values?.Length ?? 0;
            if (length % width != 0)
            {
                throw new ArgumentException($"expected {width} numbers for each element, got {length} in all", name);
            }
            return (uint)(length / width);
        }

        static void ExpectLength(uint length, ulong expected, string name)
        {
            if (length != expected)
            {
                throw new ArgumentException($"expected {expected} elements, got {length}", name);
            }
        }

        // There is no finalizer: it could destroy the scene during a call that was given the bare handle.
        public void Dispose()
        {
            Native.tsz_scene_destroy(Handle);
            Handle = IntPtr.Zero;
        }
    }
}
