/* 200 characters run, turn and jump for 600 steps on hills of 32,768 triangles, and a checksum of where they went is
 * printed. Every binding repeats this and must print the same, so each number here is exact in any language. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <surefoot.h>

enum { cells = 128, side = cells + 1, characters = 200, steps = 600 };

static float vertices[side * side * 3];
static uint32_t indices[cells * cells * 6];
static sf_state states[characters];
static sf_input inputs[characters];

static void check(sf_status status) {
    if (status == SF_OK) return;
    fprintf(stderr, "%s\n", sf_last_error());
    exit(1);
}

/* In thirty-seconds of a metre: rounded hills with creases between them, and here and there a spike. */
static int heightAt(int row, int column) {
    const int along = row % 16, across = column % 16;
    const int spike = (row * 7 + column * 3) % 61 == 0 ? 64 : 0;
    return along * (16 - along) + across * (16 - across) + spike;
}

static void makeHills(void) {
    float* vertex = vertices;
    uint32_t* index = indices;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            *vertex++ = (float)(column - 64);
            *vertex++ = (float)heightAt(row, column) / 32;
            *vertex++ = (float)(row - 64);
            if (row == cells || column == cells) continue;
            const uint32_t corner = (uint32_t)(row * side + column);
            const uint32_t cell[6] = {corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1};
            memcpy(index, cell, sizeof cell);
            index += 6;
        }
    }
}

/* 32-bit FNV-1a over the 24 bytes of each position: x, y and z as little-endian doubles. */
static uint32_t addPositions(uint32_t checksum) {
    for (int i = 0; i < characters; ++i) {
        const unsigned char* bytes = (const unsigned char*)&states[i].position;
        for (int at = 0; at < 24; ++at) checksum = (checksum ^ bytes[at]) * 16777619u;
    }
    return checksum;
}

int main(void) {
    sf_shape* hills;
    sf_world* world;
    makeHills();
    check(sf_shape_create_mesh_f32(vertices, side * side, indices, cells * cells * 6, &hills));
    check(sf_world_create(&world));
    check(sf_world_add(world, hills, 0, 0));

    sf_settings settings;
    sf_mover* mover;
    check(sf_settings_init(&settings, sizeof settings));
    check(sf_settings_apply_preset(&settings, SF_PRESET_SHOOTER));
    settings.move_speed = 4;
    check(sf_mover_create(&settings, 0, 0, &mover));

    for (int i = 0; i < characters; ++i) {
        const int column = i % 20, row = i / 20;
        const sf_vec3 start = {column * 2 - 19.25, 7, row * 4 - 18.5};
        check(sf_state_init(&states[i], sizeof states[i], &start));
    }

    sf_stepper* stepper;
    check(sf_stepper_create(0, 0, &stepper));
    sf_batch batch = SF_BATCH_INIT;
    batch.world = world;
    batch.mover = mover;
    batch.count = characters;
    batch.states = states;
    batch.inputs = inputs;

    uint32_t checksum = 2166136261u;
    for (int step = 0; step < steps; ++step) {
        for (int i = 0; i < characters; ++i) {
            inputs[i].forward = 1;
            inputs[i].yaw = (i * 32 + step) / 256.0;
            inputs[i].jump = (i + step) % 200 == 0;
        }
        check(sf_step(stepper, &batch, 1.0 / 60));
        if (step % 60 == 59) checksum = addPositions(checksum);
    }
    printf("%08x\n", (unsigned)checksum);

    check(sf_stepper_destroy(stepper));
    check(sf_mover_destroy(mover));
    check(sf_world_destroy(world));
    check(sf_shape_destroy(hills));
    return 0;
}
