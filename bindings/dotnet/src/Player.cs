using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    public unsafe partial struct PlayerCommand
    {
        public PlayerCommand(Controls controls) : this()
        {
            fixed (PlayerCommand* command = &this) Native.sf_player_command_from_controls(&controls, command).Check();
        }

        public readonly Controls ToControls()
        {
            Controls controls;
            fixed (PlayerCommand* command = &this) Native.sf_player_command_to_controls(command, &controls).Check();
            return controls;
        }

        /// <summary>Its Buttons have Held in their low 16 bits, and Pressed in their high 16.</summary>
        public readonly MoverInput ToInput()
        {
            MoverInput input;
            fixed (PlayerCommand* command = &this) Native.sf_player_command_to_input(command, &input, MoverInput.Size).Check();
            return input;
        }

        /// <summary>Where a character in this state looks, in the world's frame.</summary>
        public readonly Vec3 Aim(MoverState state)
        {
            Vec3 direction;
            fixed (PlayerCommand* command = &this) Native.sf_player_command_aim(command, &state, MoverState.Size, &direction).Check();
            return direction;
        }
    }

    public unsafe partial struct PlayerState
    {
        private const int GameBytes = 128;

        public PlayerState(MoverState mover) : this()
        {
            fixed (PlayerState* state = &this) Native.sf_player_state_init(state, (uint)sizeof(PlayerState)).Check();
            Mover = mover;
        }

        /// <summary>The state of your rules, such as stamina: at most 128 bytes without padding, which start as zeros.</summary>
        public readonly T GetGame<T>() where T : unmanaged
        {
            fixed (byte* game = Game) return MemoryMarshal.Read<T>(RoomFor<T>(game));
        }

        public void SetGame<T>(T value) where T : unmanaged
        {
            fixed (byte* game = Game) new ReadOnlySpan<byte>(&value, sizeof(T)).CopyTo(RoomFor<T>(game));
        }

        private static Span<byte> RoomFor<T>(byte* game) where T : unmanaged => sizeof(T) <= GameBytes
            ? new Span<byte>(game, GameBytes)
            : throw new ArgumentException($"{typeof(T).Name}: must be at most {GameBytes} bytes, but is {sizeof(T)}");
    }

    public unsafe partial struct Replica
    {
        /// <summary>For a body.</summary>
        public Replica(ulong id, Pose pose) : this()
        {
            fixed (Replica* replica = &this) Native.sf_replica_init(replica, (uint)sizeof(Replica)).Check();
            (Id, Pose) = (id, pose);
        }

        /// <summary>For a character that has just taken a step with this command.</summary>
        public Replica(ulong id, Mover mover, MoverState state, PlayerCommand command) : this()
        {
            Size = (uint)sizeof(Replica);
            fixed (Replica* replica = &this)
                Native.sf_replica_of_character(id, Errors.NotNull(mover, nameof(mover)).Handle, &state, MoverState.Size, &command, replica).Check();
        }
    }
}
