using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Waybake
{
    /// <summary>Every failure of the library. A change that fails leaves everything as it was.</summary>
    public sealed class WaybakeException : Exception
    {
        public ErrorCode Code { get; }

        internal WaybakeException(ErrorCode code, string message) : base(message) => Code = code;
    }

    /// <summary>Owns a handle of the library. Dispose of it, since the garbage collector cannot see how large it is.</summary>
    public abstract class NativeObject : IDisposable
    {
        private protected ulong Id;

        private protected NativeObject() { }

        ~NativeObject() => Free();

        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        /// <summary>A handle that has been freed is only an error to the library, so this may be called twice.</summary>
        private protected abstract void Free();

        /// <summary>Throws a failure. It also keeps the finalizer away until the call has returned.</summary>
        internal unsafe void Check(WaybakeResult result)
        {
            GC.KeepAlive(this);
            if (result == WaybakeResult.Ok) return;
            throw new WaybakeException((ErrorCode)result, Marshal.PtrToStringUTF8((IntPtr)Native.waybake_last_error()));
        }

        /// <summary>Reads a list into a buffer, which grows if it must.</summary>
        internal unsafe ReadOnlySpan<T> Read<T, TArguments>(ref T[] buffer, TArguments arguments, Lister<T, TArguments> list)
            where T : unmanaged
        {
            buffer ??= Array.Empty<T>();
            while (true)
            {
                nuint count;
                fixed (T* items = buffer) Check(list(arguments, items, (nuint)buffer.Length, &count));
                if ((int)count <= buffer.Length) return new ReadOnlySpan<T>(buffer, 0, (int)count);
                buffer = new T[Math.Max((int)count, 2 * buffer.Length)];
            }
        }

        internal T[] ReadNew<T, TArguments>(TArguments arguments, Lister<T, TArguments> list) where T : unmanaged
        {
            T[] buffer = null;
            Read(ref buffer, arguments, list);
            return buffer;
        }

        internal string ReadText<TArguments>(TArguments arguments, Lister<byte, TArguments> list)
        {
            // The count leaves out the zero byte, so a text that just fills the buffer has been cut.
            for (var buffer = new byte[64]; ; buffer = new byte[2 * buffer.Length])
            {
                var text = Read(ref buffer, arguments, list);
                if (text.Length < buffer.Length) return Encoding.UTF8.GetString(text);
            }
        }

        /// <summary>UTF-8 with a zero byte, or null.</summary>
        internal static byte[] Text(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        internal static int? Index(uint index) => index == Native.WAYBAKE_NONE ? (int?)null : (int)index;
    }

    /// <summary>It is given its arguments, so that a lambda captures nothing and is allocated only once.</summary>
    internal unsafe delegate WaybakeResult Lister<T, TArguments>(TArguments arguments, T* items, nuint capacity, nuint* count)
        where T : unmanaged;

    /// <summary>What kind of failure a <see cref="WaybakeException"/> is. Later releases may add codes.</summary>
    public enum ErrorCode
    {
        StartOutside = (int)WaybakeResult.StartOutside,
        GoalOutside = (int)WaybakeResult.GoalOutside,
        Unreachable = (int)WaybakeResult.Unreachable,
        InWall = (int)WaybakeResult.InWall,
        NoGrid = (int)WaybakeResult.NoGrid,
        NotFinite = (int)WaybakeResult.NotFinite,
        Invalid = (int)WaybakeResult.Invalid,
        UnknownName = (int)WaybakeResult.UnknownName,
        UnknownId = (int)WaybakeResult.UnknownId,
        BadHandle = (int)WaybakeResult.BadHandle,
        NotBlob = (int)WaybakeResult.NotBlob,
        NotSave = (int)WaybakeResult.NotSave,
        OtherMap = (int)WaybakeResult.OtherMap,
        Damaged = (int)WaybakeResult.Damaged,
        TooNew = (int)WaybakeResult.TooNew,
        Internal = (int)WaybakeResult.Internal,
    }
}
