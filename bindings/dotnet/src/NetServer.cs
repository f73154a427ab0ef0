using System;

namespace Surefoot
{
    /// <summary>Multiplies a replica's priority for one player; 0 hides it from that player.</summary>
    public delegate double Interest(ulong player, Replica replica);

    public delegate void PacketSender(ulong player, ReadOnlySpan<byte> packet);

    /// <summary>It moves nothing itself. In each tick, step each player by its turn, tell it the results, and finish the tick.</summary>
    public sealed unsafe class NetServer : NativeObject
    {
        private static readonly IntPtr OnInterest = Callback.AddressOf<Native.InterestFn>(RunInterest);
        private static readonly IntPtr OnSend = Callback.AddressOf<Native.SendFn>(RunSend);

        public NetServer(NetSettings? settings = null, Interest? interest = null)
        {
            Callbacks = new[] { new Callback(interest) };
            NativeNetSettings raw = (settings ?? new NetSettings()).Raw;
            Adopt(Native.sf_server_create(&raw, interest != null ? OnInterest : IntPtr.Zero, Callbacks[0].User, out IntPtr made), made,
                Native.sf_server_destroy);
        }

        public ulong Tick
        {
            get
            {
                ulong tick;
                Native.sf_server_get_tick(Handle, &tick).Check();
                return tick;
            }
        }

        public void Join(ulong player, PlayerState state)
        {
            state.Size = (uint)sizeof(PlayerState);
            Native.sf_server_join(Handle, player, &state).Check();
        }

        /// <summary>Also hides the replica with that id.</summary>
        public void Leave(ulong player) => Native.sf_server_leave(Handle, player).Check();

        /// <summary>Takes a client's packet, whatever its bytes.</summary>
        /// <exception cref="ArgumentException">The packet is refused, and nothing has changed.</exception>
        public void Receive(ulong player, ReadOnlySpan<byte> packet)
        {
            fixed (byte* bytes = packet) Native.sf_server_receive(Handle, player, bytes, (uint)packet.Length).Check();
        }

        public Turn GetTurn(ulong player)
        {
            Turn turn;
            Native.sf_server_get_turn(Handle, player, &turn).Check();
            return turn;
        }

        /// <summary>The player's state after this tick's step.</summary>
        public void SetState(ulong player, PlayerState state)
        {
            state.Size = (uint)sizeof(PlayerState);
            Native.sf_server_set_state(Handle, player, &state).Check();
        }

        /// <summary>Adds or changes a replica. If it is shown everywhere, distance neither hides it nor lowers its priority.</summary>
        public void Show(Replica replica, double priority = 1, bool everywhere = false)
        {
            replica.Size = (uint)sizeof(Replica);
            Native.sf_server_show(Handle, &replica, priority, everywhere ? 1u : 0u).Check();
        }

        public void Hide(ulong id) => Native.sf_server_hide(Handle, id).Check();

        /// <summary>Goes on to the next tick, and sends to each player whose update is due.</summary>
        public void FinishTick(PacketSender send)
        {
            using Call call = Call.Begin();
            call.End(Native.sf_server_finish_tick(call.Use(this), OnSend, call.Lend(Errors.NotNull(send, nameof(send)))));
        }

        [MonoPInvokeCallback(typeof(Native.InterestFn))]
        private static double RunInterest(void* user, ulong player, Replica* replica)
        {
            try { return Callback.TargetOf<Interest>(user)(player, *replica); }
            catch (Exception exception) { Callback.Fail(user, exception); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(Native.SendFn))]
        private static void RunSend(void* user, ulong player, byte* packet, uint count)
        {
            try { Callback.TargetOf<PacketSender>(user)(player, new ReadOnlySpan<byte>(packet, (int)count)); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }
    }
}
