#include <stdio.h>
#include <surefoot.h>

int main(void) {
    sf_world* world;
    sf_shape* floor;
    sf_world_create(&world);
    sf_shape_create_box(50, 0.5, 50, &floor); /* Half extents, so its top is at y = 0.5. */
    sf_world_add(world, floor, NULL, NULL);

    sf_settings settings;
    sf_mover* mover;
    sf_stepper* stepper;
    sf_settings_init(&settings, sizeof settings);
    settings.move_speed = 4;
    sf_mover_create(&settings, NULL, 0, &mover);
    sf_stepper_create(NULL, 0, &stepper);

    sf_state state;
    sf_state_init(&state, sizeof state, &(sf_vec3){0, 2, 0});
    const sf_input input = {.forward = 1};
    sf_batch batch = SF_BATCH_INIT;
    batch.world = world;
    batch.mover = mover;
    batch.count = 1;
    batch.states = &state;
    batch.inputs = &input;

    sf_status status = SF_OK;
    for (int i = 0; i < 120 && status == SF_OK; ++i) status = sf_step(stepper, &batch, 1.0 / 60);
    if (status == SF_OK) printf("at %.2f %.2f %.2f\n", state.position.x, state.position.y, state.position.z);
    if (status != SF_OK) fprintf(stderr, "%s\n", sf_last_error());

    sf_stepper_destroy(stepper);
    sf_mover_destroy(mover);
    sf_shape_destroy(floor);
    sf_world_destroy(world);
    return status;
}
