using System;

namespace Surefoot
{
    /// <summary>Moves one capsule during one step. Vectors are in the character's own frame, so up is always +Y.</summary>
    /// <remarks>An argument that is not finite makes the step skipped.</remarks>
    public readonly unsafe ref struct Motor
    {
        private readonly IntPtr motor;

        internal Motor(IntPtr motor) => this.motor = motor;

        /// <summary>The character as it is at this moment of its step.</summary>
        public MotorInfo Info
        {
            get
            {
                var info = new MotorInfo { Size = (uint)sizeof(MotorInfo) };
                Native.sf_motor_get_info(motor, &info).Check();
                return info;
            }
        }

        /// <summary>Setting one with an upward part takes it off the ground.</summary>
        public Vec3 Velocity
        {
            get => Info.Velocity;
            set => Native.sf_motor_set_velocity(motor, &value).Check();
        }

        /// <summary>Changing the position moves the capsule through walls.</summary>
        public MoverState State
        {
            get
            {
                MoverState state;
                Native.sf_motor_get_state(motor, &state, MoverState.Size).Check();
                return state;
            }
            set => Native.sf_motor_set_state(motor, &value, MoverState.Size).Check();
        }

        /// <summary>What has happened so far in this step.</summary>
        public MoverReport Report
        {
            get
            {
                MoverReport report;
                Native.sf_motor_get_report(motor, &report, (uint)sizeof(MoverReport)).Check();
                return report;
            }
        }

        public MoverSettings GetSettings()
        {
            var settings = new MoverSettings();
            fixed (NativeSettings* raw = &settings.Raw) Native.sf_motor_get_settings(motor, raw).Check();
            return settings;
        }

        public SurfaceMaterial GetGroundMaterial()
        {
            var material = new SurfaceMaterial();
            fixed (NativeMaterial* raw = &material.Raw) Native.sf_motor_get_ground_material(motor, raw).Check();
            return material;
        }

        public SurfaceMaterial GetMaterial(SurfaceId id, uint index = 0)
        {
            var material = new SurfaceMaterial();
            fixed (NativeMaterial* raw = &material.Raw) Native.sf_motor_get_material(motor, id, index, raw).Check();
            return material;
        }

        /// <summary>What has been in the way so far in this step.</summary>
        public Contact[] GetContacts()
        {
            using Call call = Call.Begin();
            var contacts = new Listing<Contact>(call);
            while (contacts.Grew(Native.sf_motor_get_contacts(motor, contacts.Items, contacts.Capacity, contacts.Count))) { }
            return contacts.ToArray();
        }

        /// <summary>The input's intent as a horizontal vector, of length <paramref name="speed"/> at full intent.</summary>
        public Vec3 Intent(MoverInput input, double speed)
        {
            Vec3 intent;
            Native.sf_motor_intent(motor, &input, MoverInput.Size, speed, &intent).Check();
            return intent;
        }

        /// <summary>Whether a face with this normal is within the slope limit.</summary>
        public bool IsWalkable(Vec3 normal)
        {
            byte walkable;
            Native.sf_motor_is_walkable(motor, &normal, &walkable).Check();
            return walkable != 0;
        }

        public Vec3 PointToWorld(Vec3 point) => Convert(Conversion.PointToWorld, point);
        public Vec3 PointFromWorld(Vec3 point) => Convert(Conversion.PointFromWorld, point);
        public Vec3 DirectionToWorld(Vec3 direction) => Convert(Conversion.DirectionToWorld, direction);
        public Vec3 DirectionFromWorld(Vec3 direction) => Convert(Conversion.DirectionFromWorld, direction);

        public void LeaveGround() => Native.sf_motor_leave_ground(motor).Check();

        /// <summary>Says whether it jumped.</summary>
        public bool Jump()
        {
            byte jumped;
            Native.sf_motor_jump(motor, &jumped).Check();
            return jumped != 0;
        }

        public void Launch(Vec3 velocity) => Native.sf_motor_launch(motor, &velocity).Check();

        /// <summary>Moves at this velocity for the whole step, and returns it less what went into things.</summary>
        public Vec3 Move(Vec3 velocity, MoveOptions options = MoveOptions.None)
        {
            Vec3 left;
            Native.sf_motor_move(motor, &velocity, (uint)options, &left).Check();
            return left;
        }

        /// <summary>Moves this far, and takes from the character's velocity what went into things.</summary>
        public void MoveBy(Vec3 displacement, MoveOptions options = MoveOptions.None) =>
            Native.sf_motor_move_by(motor, &displacement, (uint)options).Check();

        /// <summary>Keeps the feet in place, and says whether there was room. 0 gives the height back to the settings.</summary>
        public bool Resize(double halfHeight)
        {
            byte done;
            Native.sf_motor_resize(motor, halfHeight, &done).Check();
            return done != 0;
        }

        /// <summary>Keeps the feet in place, and says whether there was room.</summary>
        public bool SetCrouched(bool crouched)
        {
            byte done;
            Native.sf_motor_set_crouched(motor, crouched ? 1u : 0u, &done).Check();
            return done != 0;
        }

        /// <summary>Pushes the bodies that this step's moves ran into, as one who is trying to go at this velocity.</summary>
        public void PushBodies(Vec3 velocity) => Native.sf_motor_push_bodies(motor, &velocity).Check();

        /// <summary>No one-way platform holds it for the rest of the step.</summary>
        public void DropThrough() => Native.sf_motor_drop_through(motor).Check();

        /// <summary>The first thing that the capsule would meet on its way. What it only slides along is not in the way.</summary>
        public MotorHit? Probe(Vec3 displacement)
        {
            MotorHit hit;
            Native.sf_motor_probe(motor, &displacement, &hit).Check();
            return hit.Surface == SurfaceId.None ? null : hit;
        }

        /// <summary>The nearest thing within this distance of the skin that is too steep to walk on and no ceiling.</summary>
        public MotorHit? FindWall(double distance)
        {
            MotorHit hit;
            Native.sf_motor_find_wall(motor, distance, &hit).Check();
            return hit.Surface == SurfaceId.None ? null : hit;
        }

        /// <summary>What a ball would meet first, other than a character, if its bottom were lowered from <paramref name="from"/>.</summary>
        public MotorHit? FindFloor(Vec3 from, double depth, double radius)
        {
            MotorHit hit;
            Native.sf_motor_find_floor(motor, &from, depth, radius, &hit).Check();
            return hit.Surface == SurfaceId.None ? null : hit;
        }

        /// <summary>A walkable top <paramref name="reach"/> ahead and at most <paramref name="height"/> above the feet.</summary>
        public Ledge? FindLedge(Vec3 direction, double reach, double height)
        {
            Ledge ledge;
            Native.sf_motor_find_ledge(motor, &direction, reach, height, &ledge).Check();
            return ledge.Surface == SurfaceId.None ? null : ledge;
        }

        public MotorVolume? FindVolume(VolumeKind kind, Probe probe)
        {
            MotorVolume volume;
            Native.sf_motor_find_volume(motor, (uint)kind, &probe, &volume).Check();
            return volume.Surface == SurfaceId.None ? null : volume;
        }

        private Vec3 Convert(Conversion conversion, Vec3 vector)
        {
            Vec3 converted;
            Native.sf_motor_convert(motor, (uint)conversion, &vector, &converted).Check();
            return converted;
        }
    }
}
