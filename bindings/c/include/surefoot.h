/* Surefoot's C API: the character mover, its collision world, prediction and multiplayer. C99 or later, or C++.
 *
 * Axes are right-handed with +Y up. Units are metres, seconds, radians and kilograms.
 *
 * Errors     A call that can fail returns an sf_status, and sf_last_error() then says why. No call aborts or throws.
 * Pointers   None may be null unless it is called optional, or its array is empty. Nothing is kept after a call
 *            returns, except callbacks and their `user`.
 * Objects    Each sf_*_create has an sf_*_destroy, which accepts null. They may be destroyed in any order, but never
 *            twice. An object serves one thread at a time, except that any number may use it through const pointers.
 * Growth     Later releases append fields. So a struct either starts with its `size`, which its sf_*_init sets along
 *            with the defaults, or is passed with its size (sf_state, sf_input, sf_report), or will never change.
 * Fields that an older program lacks get their defaults. Those that an older library lacks must be 0. Flags      A
 * uint8_t flag is 0 or 1, and any other value is refused. Fields called `reserved` are 0. Lists      A call that gives
 * a list fills at most `capacity` elements and sets `count` to how many there are. If they did not all fit, it returns
 * SF_BUFFER_TOO_SMALL. Callbacks  They must return normally, and cannot change or destroy what is calling them: that
 * gives SF_BUSY.
 */
#ifndef SUREFOOT_H
#define SUREFOOT_H

#include <stdint.h>

/* NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name, modernize-*) */

/* Define SF_STATIC when linking the static library, or define SF_API yourself. */
#ifndef SF_API
#if defined(SF_STATIC)
#define SF_API
#elif defined(_WIN32) && defined(SF_BUILDING)
#define SF_API __declspec(dllexport)
#elif defined(_WIN32)
#define SF_API __declspec(dllimport)
#else
#define SF_API __attribute__((visibility("default")))
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Versions and errors ---- */

/* It changes only if a program built with an earlier header would no longer work. */
#define SF_ABI_VERSION 1

typedef int32_t sf_status;
enum {
    SF_OK = 0,
    SF_INVALID_ARGUMENT = 1, /* Nothing has changed. */
    SF_BUFFER_TOO_SMALL = 2,
    SF_BUSY = 3,          /* The object is in use by a call that has not returned. Nothing has changed. */
    SF_UNSUPPORTED = 4,   /* This release or this build lacks what was asked for. Nothing has changed. */
    SF_OUT_OF_MEMORY = 5, /* This and the next may leave an object half changed. It then gives SF_BROKEN. */
    SF_EXCEPTION = 6,     /* A callback threw a C++ exception. */
    SF_BROKEN = 7         /* The object can only be destroyed. */
};

SF_API uint32_t sf_abi_version(void);
/* The release, as "major.minor.patch". */
SF_API const char* sf_version(void);
/* Why this thread's last failed call failed, such as "radius: must be greater than 0, but is -1". Never null. */
SF_API const char* sf_last_error(void);
/* Just the argument or field that it names, such as "radius". It may be empty. */
SF_API const char* sf_last_error_field(void);

/* ---- Values ---- */

typedef struct sf_vec2 {
    double x, y;
} sf_vec2;

typedef struct sf_vec3 {
    double x, y, z;
} sf_vec3;

/* A rotation, of length 1. No rotation is {0, 0, 0, 1}. */
typedef struct sf_quat {
    double x, y, z, w;
} sf_quat;

typedef struct sf_pose {
    sf_vec3 position;
    sf_quat rotation;
} sf_pose;

typedef struct sf_bounds {
    sf_vec3 low, high;
} sf_bounds;

/* Names a surface. 0 is none. Exact ties between surfaces go to the lower id. */
typedef uint64_t sf_surface_id;

/* In a hit or a contact on a shape that is not a mesh or a height field. */
#define SF_NO_TRIANGLE 0xffffffffu

/* ---- Threads ---- */

/* Where parallel work runs. No result depends on it. Steppers and casts may share one. */
typedef struct sf_executor sf_executor;

typedef void (*sf_task_fn)(void* task, uint32_t index);
/* Must call `run(task, index)` once for each index below `count`, on any threads, and return when all have. */
typedef void (*sf_parallel_fn)(void* user, uint32_t count, sf_task_fn run, void* task);

/* A pool of at most 1,024 threads, counting the caller; 0 is one for each processor. A build without threads refuses
 * more than 1. */
SF_API sf_status sf_executor_create_pool(uint32_t threads, sf_executor** executor);
/* Your own job system, which is given at most `concurrency` tasks at once, from 1 to 1,024. */
SF_API sf_status sf_executor_create(uint32_t concurrency, sf_parallel_fn parallel, void* user, sf_executor** executor);
SF_API sf_status sf_executor_destroy(sf_executor* executor);

/* ---- Shapes ---- */

/* It never changes, and any number of surfaces, worlds and threads may share it. Every size is greater than 0. */
typedef struct sf_shape sf_shape;

SF_API sf_status sf_shape_create_sphere(double radius, sf_shape** shape);
SF_API sf_status sf_shape_create_box(double half_x, double half_y, double half_z, sf_shape** shape);
/* These three lie along Y. A capsule is 2 * (half_height + radius) tall, and a cone has its tip at +half_height. */
SF_API sf_status sf_shape_create_capsule(double radius, double half_height, sf_shape** shape);
SF_API sf_status sf_shape_create_cylinder(double radius, double half_height, sf_shape** shape);
SF_API sf_status sf_shape_create_cone(double radius, double half_height, sf_shape** shape);
/* The smallest convex solid around 4 or more points. */
SF_API sf_status sf_shape_create_hull(const sf_vec3* points, uint32_t point_count, sf_shape** shape);
/* Solid from both sides, with no inside. There are three indices for each triangle. Its tree is built now. */
SF_API sf_status sf_shape_create_mesh(const sf_vec3* vertices, uint32_t vertex_count, const uint32_t* indices,
                                      uint32_t index_count, sf_shape** shape);
/* The same from three floats for each vertex. */
SF_API sf_status sf_shape_create_mesh_f32(const float* vertices, uint32_t vertex_count, const uint32_t* indices,
                                          uint32_t index_count, sf_shape** shape);
/* A grid of at least 2 by 2 heights, centred on X and Z. Rows advance along Z and columns along X; the sample in row r
 * and column c is at r + c * rows. `scale` is the whole extent on X and Z, and the factor on heights. */
SF_API sf_status sf_shape_create_height_field(const double* heights, uint32_t rows, uint32_t columns,
                                              const sf_vec3* scale, sf_shape** shape);
SF_API sf_status sf_shape_destroy(sf_shape* shape);
/* A list of three corners for each triangle of its surface, for drawing. Round shapes get 3 to 1,024 `segments`. */
SF_API sf_status sf_shape_triangulate(const sf_shape* shape, uint32_t segments, sf_vec3* corners, uint32_t capacity,
                                      uint32_t* count);

/* ---- The world ---- */

/* The surfaces that characters walk on and that casts find. */
typedef struct sf_world sf_world;

typedef enum sf_surface_kind {
    SF_SURFACE_FIXED = 0,    /* Part of the level: the cheapest to walk on, but each move prepares it afresh. */
    SF_SURFACE_MOVING = 1,   /* A platform, door or crate. It carries and shoves characters. */
    SF_SURFACE_CHARACTER = 2 /* Another character's capsule: it blocks, but is never stepped onto. */
} sf_surface_kind;

/* Where a shape stands, and what it is. Two things meet only if each has one of its `groups` in the other's `mask`. */
typedef struct sf_surface {
    uint32_t size;
    uint8_t kind;   /* An sf_surface_kind. */
    uint8_t sensor; /* Characters pass through a sensor; casts find it on request. */
    uint8_t reserved[2];
    sf_surface_id id; /* Left at 0, the world chooses one above all that it has seen. */
    uint64_t owner;   /* Yours: the body or entity that it belongs to. */
    sf_pose pose;
    uint32_t groups, mask;
} sf_surface;

/* How a surface moves, and how hard that is to change. */
typedef struct sf_motion {
    uint32_t size, reserved;
    sf_vec3 linear_velocity;  /* Of `centre`, in the world's frame. */
    sf_vec3 angular_velocity; /* In the world's frame. */
    double inverse_mass;      /* At 0 nothing can push it, as with a lift or a door. */
    sf_vec3 centre;           /* Of mass, in the surface's frame. */
    sf_vec3 inverse_inertia;  /* About its principal axes. */
    sf_quat inertia_axes;     /* Those axes, in the surface's frame. */
} sf_motion;

/* How a face treats characters. */
typedef struct sf_material {
    uint32_t size;
    uint8_t one_way;  /* It holds a character that comes down on it, and is otherwise not there. */
    uint8_t walkable; /* If 0, it is too steep at any angle. */
    uint8_t reserved[2];
    double traction;    /* Multiplies acceleration and braking on the ground; 0 to 1e6. */
    double speed_scale; /* Multiplies `move_speed` on the ground; 0 to 1e6. */
    sf_vec3 velocity;   /* Of a conveyor, in the surface's frame. */
    char name[64];      /* Yours, for footsteps and decals. It ends with a 0. */
} sf_material;

typedef enum sf_volume_kind { SF_VOLUME_NONE = 0, SF_VOLUME_WATER = 1, SF_VOLUME_LADDER = 2 } sf_volume_kind;

typedef enum sf_gravity_pull {
    SF_PULL_NONE = 0,
    SF_PULL_CENTRE = 1, /* Towards the zone's origin, as on a planet. */
    SF_PULL_DOWN = 2    /* Along the zone's -Y. */
} sf_gravity_pull;

SF_API sf_status sf_surface_init(sf_surface* surface, uint32_t size);
SF_API sf_status sf_motion_init(sf_motion* motion, uint32_t size);
SF_API sf_status sf_material_init(sf_material* material, uint32_t size);

SF_API sf_status sf_world_create(sf_world** world);
SF_API sf_status sf_world_destroy(sf_world* world);
/* `surface` and `id` are optional. */
SF_API sf_status sf_world_add(sf_world* world, const sf_shape* shape, const sf_surface* surface, sf_surface_id* id);
/* Like every call that takes an id, it refuses one that is not in the world. */
SF_API sf_status sf_world_remove(sf_world* world, sf_surface_id id);
SF_API sf_status sf_world_move(sf_world* world, sf_surface_id id, const sf_pose* pose);
/* Says how a surface that is not fixed came to its pose in the last `dt` seconds, and how it is going on. That lasts
 * until it is set again, and never moves the surface. */
SF_API sf_status sf_world_set_motion(sf_world* world, sf_surface_id id, const sf_motion* motion, double dt);
/* Gives a surface up to 256 materials; none removes them. With no `indices` the first covers it all. Otherwise there is
 * one for each triangle of a mesh, or for each cell of a height field, where cell (r, c) is at r + c * (rows - 1). */
SF_API sf_status sf_world_set_materials(sf_world* world, sf_surface_id id, const sf_material* materials,
                                        uint32_t material_count, const uint8_t* indices, uint32_t index_count);
/* Makes a convex sensor an sf_volume_kind. The optional `current` is a velocity in the sensor's frame. */
SF_API sf_status sf_world_set_volume(sf_world* world, sf_surface_id id, uint32_t kind, const sf_vec3* current);
/* Makes a convex sensor turn gravity by an sf_gravity_pull, for movers whose `up_source` is SF_UP_GRAVITY. The highest
 * priority wins. The optional `frame` is the zone's origin and axes, in the sensor's frame. */
SF_API sf_status sf_world_set_gravity_zone(sf_world* world, sf_surface_id id, uint32_t pull, int32_t priority,
                                           const sf_pose* frame);

/* Each of these three fills a struct whose `size` you have set. */
SF_API sf_status sf_world_get_surface(const sf_world* world, sf_surface_id id, sf_surface* surface);
SF_API sf_status sf_world_get_motion(const sf_world* world, sf_surface_id id, sf_motion* motion);
/* The material that a hit, a contact or a state's ground names. For any other id or index, the default one. */
SF_API sf_status sf_world_get_material(const sf_world* world, sf_surface_id id, uint32_t index, sf_material* material);
/* A list, by rising id, of the surfaces whose bounds touch the optional `region`. */
SF_API sf_status sf_world_list_surfaces(const sf_world* world, const sf_bounds* region, sf_surface_id* ids,
                                        uint32_t capacity, uint32_t* count);
/* All three results are optional. `bytes` is what its trees and their triangles take. */
SF_API sf_status sf_world_measure(const sf_world* world, uint32_t* surface_count, sf_bounds* bounds, uint64_t* bytes);

/* ---- Casts and overlaps ---- */

typedef struct sf_ray {
    sf_vec3 origin;
    sf_vec3 direction;   /* Of any length but 0. */
    double max_distance; /* It may be INFINITY. */
} sf_ray;

/* The straight path of a shape that does not turn on its way. */
typedef struct sf_sweep {
    sf_pose start;
    sf_vec3 direction;
    double max_distance;
} sf_sweep;

/* The points within `radius` of a segment: a capsule, a sphere or a single point. */
typedef struct sf_probe {
    sf_vec3 from, to;
    double radius;
} sf_probe;

typedef struct sf_hit {
    sf_surface_id surface;
    uint64_t owner;
    sf_vec3 point;
    sf_vec3 normal;  /* Towards the cast. An overlap has none. */
    double distance; /* 0 from inside. */
    uint32_t triangle, material;
    uint8_t found; /* If 0, so is all the rest. */
    uint8_t reserved[7];
} sf_hit;

/* Returns other than 0 if the surface may be found. It is called in no fixed order, and from all of a cast's threads.
 */
typedef int32_t (*sf_accept_fn)(void* user, const sf_surface* surface);

/* Which surfaces may be found. It is optional wherever it is taken. */
typedef struct sf_query {
    uint32_t size;
    uint32_t groups, mask;
    uint8_t include_sensors;
    uint8_t reserved[3];
    uint32_t ignore_owner_count, ignore_surface_count;
    const uint64_t* ignore_owners;
    const sf_surface_id* ignore_surfaces;
    sf_accept_fn accept; /* Optional. */
    void* user;
} sf_query;

SF_API sf_status sf_query_init(sf_query* query, uint32_t size);

/* The nearest hit. */
SF_API sf_status sf_cast_ray(const sf_world* world, const sf_ray* ray, const sf_query* query, sf_hit* hit);
/* The first touch of a convex shape. */
SF_API sf_status sf_cast_shape(const sf_world* world, const sf_shape* shape, const sf_sweep* sweep,
                               const sf_query* query, sf_hit* hit);
/* Many at once, with one hit for each, on the threads of the optional `executor`. There are no `queries`, one for all,
 * or one for each. After a failure `hits` holds nothing of use. */
SF_API sf_status sf_cast_rays(const sf_world* world, const sf_ray* rays, uint32_t count, const sf_query* queries,
                              uint32_t query_count, sf_executor* executor, sf_hit* hits);
SF_API sf_status sf_cast_shapes(const sf_world* world, const sf_shape* shape, const sf_sweep* sweeps, uint32_t count,
                                const sf_query* queries, uint32_t query_count, sf_executor* executor, sf_hit* hits);
/* The hit on one surface, were it standing at `pose`. */
SF_API sf_status sf_cast_ray_at_surface(const sf_world* world, const sf_ray* ray, sf_surface_id id, const sf_pose* pose,
                                        sf_hit* hit);
/* The hit on a convex shape that is in no world. */
SF_API sf_status sf_cast_ray_at_shape(const sf_shape* shape, const sf_ray* ray, const sf_pose* pose, sf_hit* hit);

/* Each gives a list with one hit for each surface: nearest first, and then by rising id. */
SF_API sf_status sf_cast_ray_all(const sf_world* world, const sf_ray* ray, const sf_query* query, sf_hit* hits,
                                 uint32_t capacity, uint32_t* count);
SF_API sf_status sf_overlap_shape(const sf_world* world, const sf_shape* shape, const sf_pose* pose,
                                  const sf_query* query, sf_hit* hits, uint32_t capacity, uint32_t* count);
SF_API sf_status sf_overlap_point(const sf_world* world, const sf_vec3* point, const sf_query* query, sf_hit* hits,
                                  uint32_t capacity, uint32_t* count);

/* These two ignore sensors whose owner is `self`, unless it is 0. */

/* The volume of an sf_volume_kind that `probe` touches, or 0, and optionally its current in the world's frame. */
SF_API sf_status sf_find_volume(const sf_world* world, uint32_t kind, const sf_probe* probe, uint32_t groups,
                                uint32_t mask, uint64_t self, sf_surface_id* surface, sf_vec3* current);
/* The direction in which the gravity zone around `point` pulls, or zero outside all zones. */
SF_API sf_status sf_find_gravity(const sf_world* world, const sf_vec3* point, uint32_t groups, uint32_t mask,
                                 uint64_t self, sf_vec3* direction);

/* ---- Geometry that you keep yourself ---- */

/* Lets characters move among voxels, or in your own physics world. It gives loose triangles that stand still, whole
 * shapes that may move, or both. Its callbacks are called from all of a stepper's threads at once, and their answers
 * must not change during a step. */
typedef struct sf_source sf_source;
/* Takes a callback's answer. It lasts until that returns. */
typedef struct sf_sink sf_sink;

/* What a source is asked for. */
typedef struct sf_region {
    uint32_t size, reserved;
    sf_bounds bounds;
    uint32_t groups, mask; /* The character's. */
    uint64_t self;         /* The owner whose surfaces it ignores, or 0. */
    double dt;             /* The length of the step. */
} sf_region;

/* Gives sf_sink_add_triangles at least all that touch the region: for the same bits on every run, in the same order. */
typedef void (*sf_collect_fn)(void* user, const sf_region* region, sf_sink* sink);
/* Gives sf_sink_name_surface, in any order, at least each whole shape that touches the region, or that its motion takes
 * there within `dt` before or after now. Those that the character's groups, mask or `self` rule out are ignored. */
typedef void (*sf_find_fn)(void* user, const sf_region* region, sf_sink* sink);
/* Gives sf_sink_describe_surface one whole shape as it is now, or does nothing if the id names none. */
typedef void (*sf_describe_fn)(void* user, sf_surface_id id, sf_sink* sink);
/* Is told why a step is `skipped`: a world would have refused what was said of this surface. */
typedef void (*sf_refused_fn)(void* user, sf_surface_id id, const char* message);

/* With triangles only. */
SF_API sf_status sf_source_create(sf_collect_fn collect, void* user, sf_source** source);
/* `collect` and `refused` are optional. No shape may share its id with a surface of a world that is used beside it. */
SF_API sf_status sf_source_create_with_shapes(sf_collect_fn collect, sf_find_fn find, sf_describe_fn describe,
                                              sf_refused_fn refused, void* user, sf_source** source);
SF_API sf_status sf_source_destroy(sf_source* source);
/* Gives one of its surfaces up to 256 materials; none removes them. A whole shape has the first. Velocities are in the
 * world's frame for triangles, and in its own for a shape. */
SF_API sf_status sf_source_set_materials(sf_source* source, sf_surface_id id, const sf_material* materials,
                                         uint32_t material_count);
/* Three corners for each triangle, in the world's frame. `id` is yours, and not 0. `material` is below 256. */
SF_API sf_status sf_sink_add_triangles(sf_sink* sink, const sf_vec3* corners, uint32_t triangle_count, sf_surface_id id,
                                       uint32_t material);
SF_API sf_status sf_sink_name_surface(sf_sink* sink, sf_surface_id id);
/* The surface is no sensor, and its `id` is 0 or the one asked for. `motion` is optional, and not for a fixed one. */
SF_API sf_status sf_sink_describe_surface(sf_sink* sink, const sf_shape* shape, const sf_surface* surface,
                                          const sf_motion* motion);

/* ---- Settings ---- */

typedef enum sf_up_source {
    SF_UP_WORLD = 0,   /* +Y. */
    SF_UP_PARENT = 1,  /* The same as SF_UP_MANUAL here, where there are no nodes. */
    SF_UP_GRAVITY = 2, /* Against the pull of the gravity zone that it is in, and +Y outside all zones. */
    SF_UP_GROUND = 3,  /* The face that it stands on or walks into, for walking up walls. */
    SF_UP_MANUAL = 4   /* The input's `up`. */
} sf_up_source;

typedef enum sf_preset {
    SF_PRESET_DEFAULT = 0,    /* Starts and stops at once, and jumps only from the ground. */
    SF_PRESET_SHOOTER = 1,    /* Quick on the ground, with little steering in the air. */
    SF_PRESET_PLATFORMER = 2, /* Forgiving jumps of variable height, a double jump, and much steering in the air. */
    SF_PRESET_HEAVY = 3,      /* Slow to start and to stop, and committed to each jump. */
    SF_PRESET_ARENA = 4       /* Strafe jumping, bunny hopping and surfing. */
} sf_preset;

/* A capsule and how it moves. sf_setting_at and settings.json give each one's meaning, unit, default and range. */
typedef struct sf_settings {
    uint32_t size;
    uint32_t up_source; /* An sf_up_source. */
    double radius, half_height, move_speed, gravity, jump_speed, jump_height, max_fall_speed;
    double step_height, slope_limit, skin_width, ground_snap_distance, max_drop;
    uint32_t max_slides, groups, mask;

    /* Feel. */
    uint32_t air_jumps;
    double acceleration, braking, air_acceleration, momentum_braking, coyote_time, jump_buffer_time, jump_cut;
    double crouch_scale, crouch_speed_scale, eye_smoothing_time, sprint_scale, air_drag, slope_launch, air_step_height;
    double arena_acceleration, arena_friction, arena_stop_speed, arena_air_speed;
    uint8_t keep_platform_momentum, crouch_jump;

    /* Pushing. */
    uint8_t push_dynamics;
    uint8_t reserved[5];
    double push_mass, push_impulse_scale, weight, max_push_force, character_push;

    /* Abilities. */
    double swim_speed, climb_out_height, climb_speed, fly_speed, mantle_height, mantle_speed;
    double wall_run_time, wall_run_gravity_scale, wall_jump_speed, slide_start_speed, slide_friction;
} sf_settings;

typedef enum sf_setting_type {
    SF_SETTING_NUMBER = 0,  /* A double. */
    SF_SETTING_INTEGER = 1, /* A uint32_t. */
    SF_SETTING_FLAG = 2,    /* A uint8_t. */
    SF_SETTING_ENUM = 3,    /* A uint32_t. */
    SF_SETTING_BITS = 4     /* A uint32_t that is a set of groups. */
} sf_setting_type;

/* One entry of the list of settings. Its texts are never null, and last as long as the library. */
typedef struct sf_setting_info {
    uint32_t size;
    uint32_t type;   /* An sf_setting_type. */
    uint32_t offset; /* In sf_settings. */
    uint8_t min_excluded, max_excluded;
    uint8_t reserved[2];
    double default_value, min, max; /* A `max` of INFINITY that is not excluded is itself allowed. */
    const char* name;               /* As in sf_settings. */
    const char* group;              /* "body", "collision", "feel", "push" or "abilities". */
    const char* unit;               /* Such as "m/s", or empty. */
    const char* description;        /* One line. */
    const char* choices;            /* Of an enum: the names of its values from 0, with commas between. */
} sf_setting_info;

SF_API sf_status sf_settings_init(sf_settings* settings, uint32_t size);
/* Replaces the group "feel" by that of an sf_preset. */
SF_API sf_status sf_settings_apply_preset(sf_settings* settings, uint32_t preset);
/* Refuses, by name, what sf_mover_create would refuse. */
SF_API sf_status sf_settings_validate(const sf_settings* settings);
/* By name, whatever the type. Setting one refuses a value outside its own range. */
SF_API sf_status sf_settings_get(const sf_settings* settings, const char* name, double* value);
SF_API sf_status sf_settings_set(sf_settings* settings, const char* name, double value);

SF_API uint32_t sf_setting_count(void);
/* Fills a struct whose `size` you have set. */
SF_API sf_status sf_setting_at(uint32_t index, sf_setting_info* info);
/* The text of settings.json, as a list of bytes that ends with a 0: the settings, the presets, the enums, and the
 * layout of each struct that holds no pointer. */
SF_API sf_status sf_describe(char* json, uint32_t capacity, uint32_t* count);

/* ---- Characters ---- */

/* Which way of moving took a character's last step. */
typedef enum sf_mode_id {
    SF_MODE_WALKING = 0,
    SF_MODE_SWIMMING = 1,
    SF_MODE_CLIMBING = 2,
    SF_MODE_FLYING = 3,
    SF_MODE_NOCLIP = 4,
    SF_MODE_MANTLING = 5,
    SF_MODE_WALL_RUNNING = 6,
    SF_MODE_SLIDING = 7,
    SF_MODE_FIRST_CUSTOM = 32 /* Your own count from here, in the order in which the mover was given them. */
} sf_mode_id;

/* All that a character remembers between steps. Copy it to save or rewind it. Start or teleport it with sf_state_init.
 * Its one velocity is kept in several parts: use sf_state_get_velocity and sf_state_set_velocity. */
typedef struct sf_state {
    sf_vec3 position; /* The centre of the capsule. */
    double vertical_velocity;
    uint8_t grounded;
    uint8_t wedged; /* The ground is a crease between surfaces that are each too steep. */
    uint8_t riding; /* The ground is a surface that can move, or a conveyor. */
    uint8_t crouched;
    uint8_t jumping; /* Rising from a jump that can still be cut short. */
    uint8_t air_jumps_used;
    uint8_t reserved[2];
    sf_surface_id ground; /* What it stands on, or 0. */
    sf_vec3 ground_normal;
    sf_vec2 walk_velocity, momentum;
    double coyote_time_left, jump_buffer_left, eye_lag;
    sf_vec3 ground_velocity;
    sf_pose ground_pose;
    sf_vec3 ground_face_normal;
    sf_vec2 instant_velocity, slide_velocity;
    sf_quat frame; /* Takes +Y to the character's up, and -Z to its forward at yaw 0. */
    double resized_half_height, weight_velocity;
    sf_surface_id last_platform, pressed_by;
    sf_vec3 press_normal;
    uint8_t mode_state[64]; /* The states of the mover's own modes, one after another. */
    uint8_t mode;           /* An sf_mode_id. */
    uint8_t ground_velocity_guessed, up_settled;
    uint8_t ground_material; /* An index for sf_world_get_material. */
    uint32_t reserved2;
    sf_vec3 mode_vector;
    double wall_run_spent;
} sf_state;

/* What a character is asked to do in one step. All zeros is to stand still. */
typedef struct sf_input {
    double forward, right; /* The intent. It is clamped to the unit disc. */
    double yaw;            /* At 0 forward is -Z and right is +X; positive turns left. */
    sf_vec3 displacement;  /* Further movement in this step: dashes, root motion. */
    sf_vec3 launch;        /* A velocity to be thrown with: knock-back and jump pads. */
    uint8_t jump;          /* Jump was pressed in this step. */
    uint8_t jump_released; /* Jump is no longer held; see the setting `jump_cut`. */
    uint8_t crouch;
    uint8_t weightless;   /* In the air: no gravity and no inertia in this step. */
    uint32_t buttons;     /* Yours, for your own modes. */
    sf_vec3 up;           /* For SF_UP_MANUAL, of any length. Zero leaves up as it is. */
    uint8_t drop_through; /* One-way platforms do not hold it. */
    uint8_t reserved[7];
    double rise; /* The intent to swim or fly up, from -1 to 1. */
    uint8_t sprint;
    uint8_t fly, noclip; /* These need a `fly_speed`. */
    uint8_t root_motion; /* On foot, `displacement` replaces the intent and becomes its velocity. */
    uint32_t reserved2;
} sf_input;

/* What happened in one step. */
typedef struct sf_report {
    uint8_t jumped, landed, left_ground, hit_ceiling;
    uint8_t crushed;          /* It overlaps something and there is no room to give way. */
    uint8_t budget_exhausted; /* Movement was dropped for want of slides, or for being absurdly long. */
    uint8_t skipped;          /* A number in the input, the state or the result was not usable, so nothing changed. */
    uint8_t mode_changed;
    uint32_t slides, step_ups;
    double step_rise;        /* The height of the ledges walked onto. */
    double landing_speed;    /* Into the ground and relative to it. */
    double ground_turn;      /* How far the ground turned about up. Add it to the yaw to turn along. */
    sf_vec3 wanted_velocity; /* The horizontal velocity before anything got in the way. */
    sf_surface_id crushed_by;
    uint32_t first_contact, contact_count; /* Its part of sf_stepper_contacts. */
    uint32_t first_impulse, impulse_count; /* Its part of sf_stepper_impulses. */
} sf_report;

/* A wall, slope or ceiling that was in the way. */
typedef struct sf_contact {
    sf_surface_id surface;
    sf_vec3 point, normal;
    uint32_t triangle, material;
} sf_contact;

/* What a character gives to a body with a mass. Apply it before the bodies take their next step. */
typedef struct sf_impulse {
    sf_surface_id surface;
    sf_vec3 point, impulse; /* In the world's frame; in N s. */
    uint8_t hit;            /* The body ran into the character, rather than being pushed or stood on. */
    uint8_t reserved[7];
} sf_impulse;

/* What follows from a state and its mover. */
typedef struct sf_view {
    uint32_t size, reserved;
    sf_vec3 velocity; /* As from sf_state_get_velocity. */
    sf_vec3 up;
    sf_vec3 eye;          /* For a first-person camera: smoothed over stairs and crouches. */
    sf_vec3 ground_point; /* The point that bears it, while it is grounded. */
    double half_height;   /* Of the capsule's straight part, which is less when it crouches. */
} sf_view;

/* Moves characters of one kind. It never changes, so any number of characters and threads can share one. */
typedef struct sf_mover sf_mover;
/* Moves one capsule during one step; see sf_motor_*. It lasts until the callback that is given it returns. */
typedef struct sf_motor sf_motor;

/* Returns other than 0 if it has moved the character for this step. Otherwise the next mode is asked, with whatever
 * this one has done to `input`, and at last the built-in ones. `state` is this character's bytes for this mode, aligned
 * to 8, which start as zeros. It must depend only on its arguments, and is called from all of a stepper's threads. */
typedef int32_t (*sf_mode_fn)(void* user, sf_motor* motor, sf_input* input, void* state);

/* A way to move of your own. */
typedef struct sf_mode {
    uint32_t size;
    uint32_t state_size; /* A mover's modes have 64 bytes in all. */
    sf_mode_fn step;
    void* user;
} sf_mode;

/* A character at the optional `position`. */
SF_API sf_status sf_state_init(sf_state* state, uint32_t state_size, const sf_vec3* position);
/* Refuses, by field, a number that is not finite, a negative timer, and a normal or rotation not of length 1. */
SF_API sf_status sf_state_validate(const sf_state* state, uint32_t state_size);
SF_API sf_status sf_input_validate(const sf_input* input, uint32_t input_size);
/* Along the world's axes: relative to the ground while it is grounded, and to the world in the air. */
SF_API sf_status sf_state_get_velocity(const sf_state* state, uint32_t state_size, sf_vec3* velocity);
/* In the same terms. On the ground the vertical part is ignored: sf_mover_launch takes off. */
SF_API sf_status sf_state_set_velocity(sf_state* state, uint32_t state_size, const sf_vec3* velocity);

/* `settings` are optional. There may be up to 8 `modes`. */
SF_API sf_status sf_mover_create(const sf_settings* settings, const sf_mode* modes, uint32_t mode_count,
                                 sf_mover** mover);
SF_API sf_status sf_mover_destroy(sf_mover* mover);
/* Each of these two fills a struct whose `size` you have set. */
SF_API sf_status sf_mover_get_settings(const sf_mover* mover, sf_settings* settings);
SF_API sf_status sf_mover_view(const sf_mover* mover, const sf_state* state, uint32_t state_size, sf_view* view);
/* These do now what an input's `jump` and `launch` do at the start of a step. `jumped` is optional. */
SF_API sf_status sf_mover_jump(const sf_mover* mover, sf_state* state, uint32_t state_size, uint8_t* jumped);
SF_API sf_status sf_mover_launch(const sf_mover* mover, sf_state* state, uint32_t state_size, const sf_vec3* velocity);

/* ---- Stepping ---- */

/* Working memory for steps, with a cache for each index of a batch. It never changes a result. */
typedef struct sf_stepper sf_stepper;

/* The bits are the same with any of these, so they serve only to check that. */
enum { SF_STEPPER_SCALAR = 1, SF_STEPPER_NO_FAST_PATHS = 2 };

/* Characters, as arrays of yours with `count` elements each. Start it with SF_BATCH_INIT. */
typedef struct sf_batch {
    uint32_t size;
    uint32_t state_size, input_size, report_size;
    uint32_t count, reserved;
    sf_world* world;               /* What they move among: a world, a source, or both. */
    const sf_source* source;       /* With one, no character is skipped for being at rest. */
    const sf_mover* mover;         /* One for all of them, */
    const sf_mover* const* movers; /* or else one for each. */
    sf_state* states;
    const sf_input* inputs; /* sf_ride and sf_drive need none. */
    sf_report* reports;     /* Optional. */
    /* Optional. A solid character names a capsule of SF_SURFACE_CHARACTER in `world`, with an owner of its own other
     * than 0, and any other has 0. The stepper moves and resizes those capsules, and keeps them out of each other. */
    const sf_surface_id* capsules;
    /* Optional, in place of `capsules`. Each character ignores the surfaces that have its owner, unless that is 0. The
     * characters then step one by one on the calling thread, and the world is only read. */
    const uint64_t* owners;
} sf_batch;

#define SF_BATCH_INIT \
    {sizeof(sf_batch), sizeof(sf_state), sizeof(sf_input), sizeof(sf_report), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}

/* Does all the moving of the character at `index`. */
typedef void (*sf_drive_fn)(void* user, sf_motor* motor, uint32_t index);

/* `executor` is optional, and `flags` is usually 0. */
SF_API sf_status sf_stepper_create(sf_executor* executor, uint32_t flags, sf_stepper** stepper);
SF_API sf_status sf_stepper_destroy(sf_stepper* stepper);

/* Advances each state by `dt` seconds: sf_ride and then sf_walk, with one report. Move platforms first. */
SF_API sf_status sf_step(sf_stepper* stepper, const sf_batch* batch, double dt);
/* The half of a step in which characters move by themselves, against surfaces where they stand. */
SF_API sf_status sf_walk(sf_stepper* stepper, const sf_batch* batch, double dt);
/* The half in which they are carried and shoved by surfaces that have moved since they last looked. */
SF_API sf_status sf_ride(sf_stepper* stepper, const sf_batch* batch, double dt);
/* As sf_step, for a game that owns its velocity. It goes one by one on the calling thread, and takes no `capsules`. */
SF_API sf_status sf_drive(sf_stepper* stepper, const sf_batch* batch, double dt, sf_drive_fn drive, void* user);

/* Those of its last call, in the order of the characters. They last until its next. Contacts are kept only if that
 * call had reports. */
SF_API sf_status sf_stepper_contacts(const sf_stepper* stepper, const sf_contact** contacts, uint32_t* count);
SF_API sf_status sf_stepper_impulses(const sf_stepper* stepper, const sf_impulse** impulses, uint32_t* count);

/* ---- The motor ----
 *
 * Every vector here, and in the state, is in the character's own frame, so up is always +Y. For a character whose up is
 * the world's, that is the world's frame. An argument that is not finite, or exceeds 1e15, makes the step `skipped`. */

/* How a move treats the ground. With none of these it steps, snaps and lands. */
enum {
    SF_MOVE_NO_STEPS = 1,  /* It does not walk onto ledges. */
    SF_MOVE_NO_SNAP = 2,   /* It is not pulled down to the ground. */
    SF_MOVE_NO_LANDING = 4 /* It leaves the ground, and slides along floors as along walls. */
};

typedef enum sf_conversion {
    SF_POINT_TO_WORLD = 0,
    SF_POINT_FROM_WORLD = 1,
    SF_DIRECTION_TO_WORLD = 2,
    SF_DIRECTION_FROM_WORLD = 3
} sf_conversion;

/* A character as it is at this moment of its step. */
typedef struct sf_motor_info {
    uint32_t size;
    uint8_t grounded, crouched;
    uint8_t mode; /* The sf_mode_id of its last step. */
    uint8_t reserved;
    double dt, half_height;
    double climb_rate; /* How fast the slope that it stands on is taking it up. */
    sf_vec3 position;
    sf_vec3 velocity; /* Relative to the ground while it is grounded, and to the world in the air. */
} sf_motor_info;

/* In these three, a `surface` of 0 means that nothing was found. */

typedef struct sf_motor_hit {
    sf_surface_id surface;
    sf_vec3 point, normal;
    double distance;  /* How far the capsule can go before its skin touches. */
    sf_vec3 velocity; /* Of the surface at that point. */
    uint32_t material, reserved;
} sf_motor_hit;

typedef struct sf_ledge {
    sf_surface_id surface;
    sf_vec3 position; /* Of the capsule's centre, standing there. */
    double height;    /* Above where its feet are now. */
} sf_ledge;

typedef struct sf_motor_volume {
    sf_surface_id surface;
    sf_vec3 velocity;     /* Its current and its own motion together. */
    sf_vec3 centre;       /* Of the box around it. */
    sf_vec3 half_axes[3]; /* From there to three faces of that box. */
} sf_motor_volume;

/* Each of these four fills a struct whose `size` you have set. Where there is no material, it is the default one. */
SF_API sf_status sf_motor_get_info(sf_motor* motor, sf_motor_info* info);
SF_API sf_status sf_motor_get_settings(sf_motor* motor, sf_settings* settings);
SF_API sf_status sf_motor_get_ground_material(sf_motor* motor, sf_material* material);
SF_API sf_status sf_motor_get_material(sf_motor* motor, sf_surface_id id, uint32_t index, sf_material* material);
SF_API sf_status sf_motor_get_state(sf_motor* motor, sf_state* state, uint32_t state_size);
/* Refuses what sf_state_validate refuses. Changing the position moves the capsule through walls. */
SF_API sf_status sf_motor_set_state(sf_motor* motor, const sf_state* state, uint32_t state_size);
/* What has happened so far in this step, and a list of what has been in the way. */
SF_API sf_status sf_motor_get_report(sf_motor* motor, sf_report* report, uint32_t report_size);
SF_API sf_status sf_motor_get_contacts(sf_motor* motor, sf_contact* contacts, uint32_t capacity, uint32_t* count);
/* The intent of `input` as a horizontal vector, of length `speed` at full intent. */
SF_API sf_status sf_motor_intent(sf_motor* motor, const sf_input* input, uint32_t input_size, double speed,
                                 sf_vec3* intent);
/* Whether a face with this normal is within the slope limit. */
SF_API sf_status sf_motor_is_walkable(sf_motor* motor, const sf_vec3* normal, uint8_t* walkable);
/* By an sf_conversion. */
SF_API sf_status sf_motor_convert(sf_motor* motor, uint32_t conversion, const sf_vec3* vector, sf_vec3* converted);

/* An upward part takes it off the ground. */
SF_API sf_status sf_motor_set_velocity(sf_motor* motor, const sf_vec3* velocity);
SF_API sf_status sf_motor_leave_ground(sf_motor* motor);
/* `jumped` is optional. */
SF_API sf_status sf_motor_jump(sf_motor* motor, uint8_t* jumped);
SF_API sf_status sf_motor_launch(sf_motor* motor, const sf_vec3* velocity);
/* Moves at `velocity` for the whole step. The optional `left` gets it less what went into things. */
SF_API sf_status sf_motor_move(sf_motor* motor, const sf_vec3* velocity, uint32_t flags, sf_vec3* left);
/* Moves by `displacement`, and takes from the character's velocity what went into things. */
SF_API sf_status sf_motor_move_by(sf_motor* motor, const sf_vec3* displacement, uint32_t flags);
/* These keep the feet in place, and the optional `done` says whether there was room. A half height of 0 gives it back
 * to the settings. */
SF_API sf_status sf_motor_resize(sf_motor* motor, double half_height, uint8_t* done);
SF_API sf_status sf_motor_set_crouched(sf_motor* motor, uint32_t crouched, uint8_t* done);
/* Pushes the bodies that this step's moves ran into, as one who is trying to go at `velocity`. */
SF_API sf_status sf_motor_push_bodies(sf_motor* motor, const sf_vec3* velocity);
/* No one-way platform holds it for the rest of the step. */
SF_API sf_status sf_motor_drop_through(sf_motor* motor);

/* The first thing that the capsule would meet on its way. What it only slides along is not in the way. */
SF_API sf_status sf_motor_probe(sf_motor* motor, const sf_vec3* displacement, sf_motor_hit* hit);
/* The nearest thing within `distance` of the skin that is too steep to walk on and no ceiling. */
SF_API sf_status sf_motor_find_wall(sf_motor* motor, double distance, sf_motor_hit* hit);
/* What a ball of `radius` would meet first, other than a character, if its bottom were lowered from `from`. */
SF_API sf_status sf_motor_find_floor(sf_motor* motor, const sf_vec3* from, double depth, double radius,
                                     sf_motor_hit* hit);
/* A walkable top `reach` ahead and at most `height` above the feet, that it could get to by going up and across. */
SF_API sf_status sf_motor_find_ledge(sf_motor* motor, const sf_vec3* direction, double reach, double height,
                                     sf_ledge* ledge);
/* The volume of an sf_volume_kind that `probe` touches. */
SF_API sf_status sf_motor_find_volume(sf_motor* motor, uint32_t kind, const sf_probe* probe, sf_motor_volume* volume);

/* ---- Byte forms ---- */

/* Enough for either form in this release. */
enum { SF_MAX_STATE_BYTES = 512, SF_MAX_INPUT_BYTES = 128 };

/* Each gives a list of bytes: a compact form that starts with its version, and reads back as the very same bits. */
SF_API sf_status sf_state_write(const sf_state* state, uint32_t state_size, uint8_t* bytes, uint32_t capacity,
                                uint32_t* count);
SF_API sf_status sf_input_write(const sf_input* input, uint32_t input_size, uint8_t* bytes, uint32_t capacity,
                                uint32_t* count);
/* Each reads one form from bytes that may come from anyone. `used` gets its length; if that is null, bytes after the
 * form are refused. */
SF_API sf_status sf_state_read(const uint8_t* bytes, uint32_t count, sf_state* state, uint32_t state_size,
                               uint32_t* used);
SF_API sf_status sf_input_read(const uint8_t* bytes, uint32_t count, sf_input* input, uint32_t input_size,
                               uint32_t* used);

/* ---- Prediction ----
 *
 * The state of tick T is the one after T steps, and the input of tick T leads from it to the state of tick T + 1. */

typedef enum sf_outcome {
    SF_OUTCOME_AGREED = 0,    /* It has the bits that were predicted, so nothing was replayed. */
    SF_OUTCOME_CORRECTED = 1, /* It was taken, and the later inputs were replayed on it. */
    SF_OUTCOME_AHEAD = 2,     /* It is for a tick not reached yet. The prediction has jumped there. */
    SF_OUTCOME_STALE = 3,     /* Ignored: this tick or a later one was confirmed before. */
    SF_OUTCOME_TOO_OLD = 4,   /* Ignored: the inputs since then are no longer held. */
    SF_OUTCOME_TOO_FAR = 5,   /* Ignored: it is so far ahead that it may be a stray. The third in a row is believed. */
    SF_OUTCOME_RESTARTED = 6  /* The third in a row from far in the past. The prediction has gone back there. */
} sf_outcome;

/* What became of a server's state. It is optional wherever it is given. */
typedef struct sf_reconciliation {
    uint32_t outcome; /* An sf_outcome. */
    uint32_t replayed_ticks;
    sf_vec3 correction; /* How far the present position moved. An sf_predictor leaves it zero. */
} sf_reconciliation;

/* One character that runs ahead of its server, and steps again when the server's state differs. */
typedef struct sf_prediction sf_prediction;

typedef struct sf_prediction_settings {
    uint32_t size;
    uint32_t history_ticks; /* How far back a server's state can be used, from 1 to 65,536. */
    double dt;              /* It must have the same bits as the server's. */
    double fade_time;       /* In which a correction fades to 37%. */
    double snap_distance;   /* A longer correction is shown at once. */
    uint8_t walks_first;    /* For a server that calls sf_walk, moves its world and calls sf_ride. */
    uint8_t reserved[7];
} sf_prediction_settings;

/* Puts what moves where it is at `tick`. It may change the world and the source. */
typedef void (*sf_place_fn)(void* user, uint64_t tick);

/* What a predicted character moves among. All but `size` may start as zeros. */
typedef struct sf_surroundings {
    uint32_t size, reserved;
    uint64_t self;         /* Unless it is 0, surfaces with this owner are ignored. */
    const sf_world* world; /* A world, a source, or both. */
    const sf_source* source;
    sf_place_fn place_world; /* Optional. It is called before each step, replayed or not. */
    void* user;
} sf_surroundings;

SF_API sf_status sf_prediction_settings_init(sf_prediction_settings* settings, uint32_t size);
/* Starts from a state that the server had at `tick`. `settings` are optional. */
SF_API sf_status sf_prediction_create(const sf_mover* mover, const sf_state* state, uint32_t state_size, uint64_t tick,
                                      const sf_prediction_settings* settings, sf_prediction** prediction);
SF_API sf_status sf_prediction_destroy(sf_prediction* prediction);
/* Takes one step with the input of the present tick. `report` is optional; its contacts are in `stepper`. */
SF_API sf_status sf_prediction_advance(sf_prediction* prediction, sf_stepper* stepper,
                                       const sf_surroundings* surroundings, const sf_input* input, uint32_t input_size,
                                       sf_report* report, uint32_t report_size);
/* Takes the server's state of `tick`, in whatever order states arrive. */
SF_API sf_status sf_prediction_reconcile(sf_prediction* prediction, sf_stepper* stepper,
                                         const sf_surroundings* surroundings, uint64_t tick, const sf_state* state,
                                         uint32_t state_size, sf_reconciliation* result);
/* For the inputs from now on. Earlier ones are replayed with the mover that they had. */
SF_API sf_status sf_prediction_set_mover(sf_prediction* prediction, const sf_mover* mover);
SF_API sf_status sf_prediction_get_state(const sf_prediction* prediction, sf_state* state, uint32_t state_size);
/* The present tick, and the latest whose state came from the server. Both are optional. */
SF_API sf_status sf_prediction_get_ticks(const sf_prediction* prediction, uint64_t* tick, uint64_t* confirmed_tick);
/* The input of a tick from the confirmed one on, for sending again. Refuses a tick that is not held. */
SF_API sf_status sf_prediction_get_input(const sf_prediction* prediction, uint64_t tick, sf_input* input,
                                         uint32_t input_size);
/* Where to draw the character, from the tick before at `fraction` 0 to the present one at 1. */
SF_API sf_status sf_prediction_get_visual_position(const sf_prediction* prediction, double fraction, sf_vec3* position);

/* The same for rules of your own, whose state and command are bytes without padding, from 1 to 65,536 of each. */
typedef struct sf_predictor sf_predictor;

/* One step of the game, the same as the server's. If `replayed`, its sounds and effects have been played before. */
typedef void (*sf_rules_fn)(void* user, void* state, const void* command, uint64_t tick, int32_t replayed);

SF_API sf_status sf_predictor_create(const void* state, uint32_t state_size, uint32_t command_size, uint64_t tick,
                                     uint32_t history_ticks, sf_predictor** predictor);
SF_API sf_status sf_predictor_destroy(sf_predictor* predictor);
SF_API sf_status sf_predictor_advance(sf_predictor* predictor, const void* command, uint32_t command_size,
                                      sf_rules_fn rules, void* user);
SF_API sf_status sf_predictor_reconcile(sf_predictor* predictor, uint64_t tick, const void* state, uint32_t state_size,
                                        sf_rules_fn rules, void* user, sf_reconciliation* result);
SF_API sf_status sf_predictor_get_state(const sf_predictor* predictor, void* state, uint32_t state_size);
SF_API sf_status sf_predictor_get_ticks(const sf_predictor* predictor, uint64_t* tick, uint64_t* confirmed_tick);
SF_API sf_status sf_predictor_get_command(const sf_predictor* predictor, uint64_t tick, void* command,
                                          uint32_t command_size);

/* Hides the corrections of a position that you predict: each is taken out of where it is drawn, and then fades. */
typedef struct sf_fade {
    double fade_time, snap_distance; /* As in sf_prediction_settings. */
    sf_vec3 offset;                  /* From the predicted position to the drawn one. It starts as zero. */
    sf_vec3 drawn_before;            /* Where it was drawn at the tick before. */
} sf_fade;

/* Call it before each new step, with the position that the step starts from. */
SF_API sf_status sf_fade_begin_step(sf_fade* fade, const sf_vec3* position, double dt);
/* Call it when a correction has moved the present position. */
SF_API sf_status sf_fade_hide(sf_fade* fade, const sf_vec3* predicted, const sf_vec3* corrected);
SF_API sf_status sf_fade_get_drawn(const sf_fade* fade, const sf_vec3* position, double fraction, sf_vec3* drawn);

/* ---- Lag compensation ---- */

/* Remembers where a world's moving surfaces and characters stood, so that a shot is judged by what the shooter saw. */
typedef struct sf_history sf_history;

/* A moment at a tick, or between it and the next. */
typedef struct sf_past_time {
    uint64_t tick;
    double fraction;
} sf_past_time;

/* It keeps from 1 to 65,536 ticks. What moves more than `teleport_distance` in one was never anywhere in between. */
SF_API sf_status sf_history_create(uint32_t ticks, double teleport_distance, sf_history** history);
SF_API sf_status sf_history_destroy(sf_history* history);
/* Notes each surface that is not fixed, and `extra_count` shapes that are not in the world, each with an id of its own.
 * Recording a tick again forgets the later ones; leaving a gap forgets the earlier ones. */
SF_API sf_status sf_history_record(sf_history* history, uint64_t tick, const sf_world* world,
                                   const sf_shape* const* extra_shapes, const sf_surface* extra_surfaces,
                                   uint32_t extra_count);
/* It holds `count` ticks from `oldest` on. Both are optional. */
SF_API sf_status sf_history_get_ticks(const sf_history* history, uint64_t* oldest, uint32_t* count);
/* As sf_cast_ray and sf_cast_ray_all, against what stood there at `time` and the world's fixed surfaces. */
SF_API sf_status sf_history_cast_ray(const sf_history* history, const sf_world* world, const sf_ray* ray,
                                     const sf_past_time* time, const sf_query* query, sf_hit* hit);
SF_API sf_status sf_history_cast_ray_all(const sf_history* history, const sf_world* world, const sf_ray* ray,
                                         const sf_past_time* time, const sf_query* query, sf_hit* hits,
                                         uint32_t capacity, uint32_t* count);

/* ---- Multiplayer: bytes in and bytes out, over links that may lose, repeat and reorder them ---- */

/* What a player does with the sticks, the mouse and the buttons in one tick. */
typedef struct sf_controls {
    double forward, right, rise; /* From -1 to 1. */
    double yaw;
    double pitch; /* From -pi / 2 to pi / 2; positive looks up. */
    uint8_t jump, jump_released, crouch, sprint, drop_through;
    uint8_t reserved[7];
    uint16_t held;    /* Bits of yours that last, such as a trigger. */
    uint16_t pressed; /* Bits of yours that serve this tick only. */
} sf_controls;

/* Controls, rounded so that client and server use the very same numbers. Any 12 bytes are a command. */
typedef struct sf_player_command {
    uint8_t bytes[12];
} sf_player_command;

/* All that a player's own client predicts, and that the server sends it exactly. */
typedef struct sf_player_state {
    uint32_t size, reserved;
    uint8_t game[128]; /* The state of your rules, such as stamina. Zeros at its end are not sent. */
    sf_state mover;
} sf_player_state;

/* What clients are shown of a character or a body. */
typedef struct sf_replica {
    uint32_t size;
    uint8_t mode, grounded, crouched; /* These, and the last three fields, are for characters. */
    uint8_t reserved;
    uint64_t id;         /* Yours, and not 0. A player is not sent the replica that has its own id. */
    uint32_t type, data; /* Yours, such as a model and its health. */
    sf_pose pose;        /* A character's rotation is its `frame`, which leaves the yaw out. */
    sf_vec3 velocity;    /* A client works it out; the server does not read it. */
    double yaw, pitch, half_height;
} sf_replica;

/* A server and its clients refuse each other's packets unless their first five settings are the same. */
typedef struct sf_net_settings {
    uint32_t size;
    uint32_t update_interval; /* Each client gets an update once in this many ticks, from 1 to 16. */
    double dt;                /* From 0.001 to 1. */
    double resolution;        /* To which replicas' positions are rounded, from 0.00001 to 1. */
    uint64_t match;           /* Yours. Change it with the map or the rules. */
    uint32_t max_replicas;    /* From 1 to 65,536. */

    /* For the server. */
    uint32_t packet_bytes;     /* The most in an update, from 200 to 65,536. */
    uint64_t first_tick;       /* At most 2^40. */
    double interest_radius;    /* A replica enters a player's view at this distance, and leaves a tenth on. */
    uint32_t max_rewind_ticks; /* How far into the past a shot may reach, from 0 to 1,000. */
    uint32_t reserved;

    /* For a client. */
    double spare_ticks;   /* How early a command should reach the server, beyond the jitter, from 0 to 16. */
    double spare_updates; /* How many in a row may be lost before movement must be guessed, from 0 to 8. */
    double fade_time, snap_distance;
} sf_net_settings;

/* What a player does in the server's present tick. */
typedef struct sf_turn {
    sf_past_time seen; /* The moment at which the player saw the others, for sf_history_cast_ray. */
    sf_player_command command;
    uint8_t guessed; /* No command came in time, so it is the last one less its presses. */
    uint8_t reserved[3];
} sf_turn;

typedef struct sf_client_info {
    uint32_t size;
    uint8_t playing; /* It has timed the way to the server and back. Until then it takes no ticks. */
    uint8_t reserved[3];
    uint64_t tick, confirmed_tick;
    double fraction;         /* How far the present is from the tick before `tick` to that one. */
    sf_vec3 visual_position; /* Where to draw the player now, with corrections faded. */
    sf_past_time view_time;  /* The moment at which the others are shown. */
} sf_client_info;

typedef enum sf_replica_time {
    SF_REPLICAS_INTERPOLATED = 0, /* As they were at `view_time`: for drawing and aiming. */
    SF_REPLICAS_LATEST = 1        /* As they were last heard of: for your rules to collide with. */
} sf_replica_time;

/* It moves nothing itself. In each tick, step each player by its turn, tell it the results, and finish the tick. */
typedef struct sf_server sf_server;
/* In each frame, give it what has come, update it, send its packet, and draw. */
typedef struct sf_client sf_client;

/* Multiplies a replica's priority for one player; 0 hides it from that player. */
typedef double (*sf_interest_fn)(void* user, uint64_t player, const sf_replica* replica);
/* The packet lasts until it returns. */
typedef void (*sf_send_fn)(void* user, uint64_t player, const uint8_t* packet, uint32_t count);
/* Fills in the controls of the next tick, which start as zeros. */
typedef void (*sf_control_fn)(void* user, sf_controls* controls);
/* One step of your game for one player, the same as the server's. */
typedef void (*sf_player_rules_fn)(void* user, sf_player_state* state, const sf_player_command* command, uint64_t tick,
                                   int32_t replayed);

/* An id for a surface, a replica or a player that follows from a name alone, and is never 0. */
SF_API sf_status sf_stable_id(const char* name, uint64_t* id);
SF_API sf_status sf_player_command_from_controls(const sf_controls* controls, sf_player_command* command);
SF_API sf_status sf_player_command_to_controls(const sf_player_command* command, sf_controls* controls);
/* `buttons` has `held` in its low 16 bits, and `pressed` in its high 16. */
SF_API sf_status sf_player_command_to_input(const sf_player_command* command, sf_input* input, uint32_t input_size);
/* Where a character in `state` looks, in the world's frame. */
SF_API sf_status sf_player_command_aim(const sf_player_command* command, const sf_state* state, uint32_t state_size,
                                       sf_vec3* direction);
SF_API sf_status sf_player_state_init(sf_player_state* state, uint32_t size);
SF_API sf_status sf_net_settings_init(sf_net_settings* settings, uint32_t size);
SF_API sf_status sf_replica_init(sf_replica* replica, uint32_t size);
/* Fills `replica`, whose `size` you have set, for a character that has just taken a step with `command`. */
SF_API sf_status sf_replica_of_character(uint64_t id, const sf_mover* mover, const sf_state* state, uint32_t state_size,
                                         const sf_player_command* command, sf_replica* replica);

/* `settings` and `interest` are optional. */
SF_API sf_status sf_server_create(const sf_net_settings* settings, sf_interest_fn interest, void* user,
                                  sf_server** server);
SF_API sf_status sf_server_destroy(sf_server* server);
SF_API sf_status sf_server_join(sf_server* server, uint64_t player, const sf_player_state* state);
/* Also hides the replica with that id. Like every call that takes a player, it refuses one who has not joined. */
SF_API sf_status sf_server_leave(sf_server* server, uint64_t player);
/* Takes a client's packet, whatever its bytes. */
SF_API sf_status sf_server_receive(sf_server* server, uint64_t player, const uint8_t* packet, uint32_t count);
SF_API sf_status sf_server_get_turn(const sf_server* server, uint64_t player, sf_turn* turn);
/* The player's state after this tick's step. */
SF_API sf_status sf_server_set_state(sf_server* server, uint64_t player, const sf_player_state* state);
/* Adds or changes a replica. `priority` is usually 1, and from 0.001 to 1,000. If `everywhere` is 1, distance neither
 * hides it nor lowers its priority. */
SF_API sf_status sf_server_show(sf_server* server, const sf_replica* replica, double priority, uint32_t everywhere);
SF_API sf_status sf_server_hide(sf_server* server, uint64_t id);
/* Goes on to the next tick, and calls `send` for each player whose update is due. */
SF_API sf_status sf_server_finish_tick(sf_server* server, sf_send_fn send, void* user);
SF_API sf_status sf_server_get_tick(const sf_server* server, uint64_t* tick);

/* `settings` are optional. */
SF_API sf_status sf_client_create(const sf_net_settings* settings, sf_client** client);
SF_API sf_status sf_client_destroy(sf_client* client);
/* Takes a packet of the server's, whatever its bytes, and runs `rules` again if it corrects the player. */
SF_API sf_status sf_client_receive(sf_client* client, const uint8_t* packet, uint32_t count, sf_player_rules_fn rules,
                                   void* user, sf_reconciliation* result);
/* Lets `elapsed` real seconds pass, and takes the ticks that are then due. The optional `ticks` gets how many. */
SF_API sf_status sf_client_update(sf_client* client, double elapsed, sf_control_fn control, sf_player_rules_fn rules,
                                  void* user, uint32_t* ticks);
/* What to send to the server now; `count` is 0 if nothing is due. The bytes last until the client's next call. */
SF_API sf_status sf_client_take_packet(sf_client* client, const uint8_t** packet, uint32_t* count);
/* Each of these two fills a struct whose `size` you have set. */
SF_API sf_status sf_client_get_state(const sf_client* client, sf_player_state* state);
SF_API sf_status sf_client_get_info(const sf_client* client, sf_client_info* info);
/* A list of all replicas in view, at an sf_replica_time. */
SF_API sf_status sf_client_get_replicas(const sf_client* client, uint32_t time, sf_replica* replicas,
                                        uint32_t replica_size, uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name, modernize-*) */

#endif
