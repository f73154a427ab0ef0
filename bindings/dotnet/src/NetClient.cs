using System;

namespace Surefoot
{
    /// <summary>In each frame, give it what has come, update it, send its packet, and draw.</summary>
    public sealed unsafe class NetClient : NativeObject
    {
        private static readonly IntPtr OnRules = Callback.AddressOf<Native.PlayerRulesFn>(RunRules);
        private static readonly IntPtr OnControl = Callback.AddressOf<Native.ControlFn>(RunControl);

        private readonly Rules<PlayerState, PlayerCommand> rules;
        private byte[] packetCopy = Array.Empty<byte>();

        /// <summary>The rules are one step of your game for one player, the same as the server's.</summary>
        public NetClient(Rules<PlayerState, PlayerCommand> rules, NetSettings? settings = null)
        {
            this.rules = Errors.NotNull(rules, nameof(rules));
            NativeNetSettings raw = (settings ?? new NetSettings()).Raw;
            Adopt(Native.sf_client_create(&raw, out IntPtr made), made, Native.sf_client_destroy);
        }

        public PlayerState State
        {
            get
            {
                var state = new PlayerState { Size = (uint)sizeof(PlayerState) };
                Native.sf_client_get_state(Handle, &state).Check();
                return state;
            }
        }

        public ClientInfo Info
        {
            get
            {
                var info = new ClientInfo { Size = (uint)sizeof(ClientInfo) };
                Native.sf_client_get_info(Handle, &info).Check();
                return info;
            }
        }

        /// <summary>Takes a packet of the server's, whatever its bytes, and runs the rules again if it corrects the player.</summary>
        /// <exception cref="ArgumentException">The packet is refused.</exception>
        public Reconciliation Receive(ReadOnlySpan<byte> packet)
        {
            using Call call = Call.Begin();
            Reconciliation result;
            fixed (byte* bytes = packet) call.End(Native.sf_client_receive(Handle, bytes, (uint)packet.Length, OnRules, call.Lend(rules), &result));
            return result;
        }

        /// <summary>Lets real seconds pass, takes the ticks that are then due with the controls of each, and returns how many.</summary>
        public int Update(double elapsed, Func<Controls> control)
        {
            using Call call = Call.Begin();
            uint ticks;
            call.End(Native.sf_client_update(Handle, elapsed, OnControl, OnRules, call.Lend(rules, Errors.NotNull(control, nameof(control))), &ticks));
            return (int)ticks;
        }

        /// <summary>What to send to the server now, which is empty if nothing is due. The next packet overwrites it.</summary>
        public ReadOnlySpan<byte> TakePacket()
        {
            using Call call = Call.Begin();
            call.Hold(this);
            byte* packet;
            uint count;
            call.End(Native.sf_client_take_packet(Handle, &packet, &count));
            if (packetCopy.Length < count) packetCopy = new byte[2 * count];
            new ReadOnlySpan<byte>(packet, (int)count).CopyTo(packetCopy);
            return packetCopy.AsSpan(0, (int)count);
        }

        /// <summary>All replicas in view.</summary>
        public Replica[] GetReplicas(ReplicaTime time = ReplicaTime.Interpolated)
        {
            using Call call = Call.Begin();
            var all = new Listing<Replica>(call);
            while (all.Grew(Native.sf_client_get_replicas(Handle, (uint)time, all.Items, (uint)sizeof(Replica), all.Capacity, all.Count))) { }
            return all.ToArray();
        }

        [MonoPInvokeCallback(typeof(Native.PlayerRulesFn))]
        private static void RunRules(void* user, PlayerState* state, PlayerCommand* command, ulong tick, int replayed)
        {
            try { Callback.TargetOf<Rules<PlayerState, PlayerCommand>>(user)(ref *state, *command, tick, replayed != 0); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }

        [MonoPInvokeCallback(typeof(Native.ControlFn))]
        private static void RunControl(void* user, Controls* controls)
        {
            try { *controls = ((Func<Controls>)Callback.Of(user).Second!)(); }
            catch (Exception exception) { Callback.Fail(user, exception); }
        }
    }
}
