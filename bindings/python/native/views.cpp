// The one loop over characters that the C API lacks. It is linked into the package's copy of that library.

#include <surefoot.h>

/// As sf_mover_view for each character of a batch that the package has made.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" sf_status sf_python_views(const sf_batch* batch, sf_view* views) {
    for (uint32_t i = 0; i < batch->count; ++i) {
        const sf_mover* mover = batch->movers != nullptr ? batch->movers[i] : batch->mover;
        views[i].size = sizeof(sf_view);
        const sf_status status = sf_mover_view(mover, &batch->states[i], sizeof(sf_state), &views[i]);
        if (status != SF_OK) return status;
    }
    return SF_OK;
}
