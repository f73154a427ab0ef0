// Measures what an array call costs through the shared library, beside the same call in C++. The two take short turns,
// each timed by CPU time. With --serve it takes a C++ turn for each line that it reads, for another language to
// compare.
#include <surefoot.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "surefoot/geometry/queries.hpp"
#include "surefoot/geometry/shared_shape.hpp"
#include "surefoot/mover/batch.hpp"

namespace {

using namespace surefoot;

constexpr double dt = 1.0 / 60;
constexpr uint32_t stepsInATurn = 20, turns = 301;

void check(sf_status status) {
    if (status == SF_OK) return;
    std::fprintf(stderr, "%s\n", sf_last_error());
    std::exit(1);
}

/// In nanoseconds, for each of `count` elements.
double timeOf(uint32_t count, const std::function<void()>& work) {
    timespec start{}, end{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    for (uint32_t i = 0; i < stepsInATurn; ++i) work();
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return static_cast<double>((end.tv_sec - start.tv_sec) * 1000000000 + end.tv_nsec - start.tv_nsec) / stepsInATurn /
           count;
}

/// The mesh of examples/hills.c.
TriangleMesh hills() {
    TriangleMesh mesh;
    for (uint32_t row = 0; row < 129; ++row) {
        for (uint32_t column = 0; column < 129; ++column) {
            const uint32_t along = row % 16, across = column % 16, at = row * 129 + column;
            const uint32_t spike = (row * 7 + column * 3) % 61 == 0 ? 64 : 0;
            mesh.vertices.push_back(
                {column - 64.0, (along * (16 - along) + across * (16 - across) + spike) / 32.0, row - 64.0});
            if (row < 128 && column < 128)
                mesh.indices.insert(mesh.indices.end(), {at, at + 129, at + 1, at + 1, at + 129, at + 130});
        }
    }
    return mesh;
}

/// One world for each side.
struct Worlds {
    Worlds() {
        const TriangleMesh mesh = hills();
        cpp.add(shareShape(mesh)).value();
        check(sf_shape_create_mesh(reinterpret_cast<const sf_vec3*>(mesh.vertices.data()), 129 * 129,
                                   mesh.indices.data(), 128 * 128 * 6, &shape));
        check(sf_world_create(&c));
        check(sf_world_add(c, shape, nullptr, nullptr));
    }

    CollisionWorld cpp;
    sf_world* c = nullptr;
    sf_shape* shape = nullptr;
};

Vec3 startOf(uint32_t index) {
    const uint32_t row = index / 20 % 10, layer = index / 200;
    return {index % 20 * 2 - 19.25 + layer * 0.5, 7, row * 4 - 18.5};
}

/// The same characters on both sides. Each turn starts from where they were 90 steps after they were dropped.
class Crowds {
public:
    Crowds(Worlds& worlds, uint32_t count, double forward, bool hasReports)
        : worlds_(worlds), count_(count), caches_(count), reports_(hasReports ? count : 0), cReports_(reports_.size()) {
        for (uint32_t i = 0; i < count; ++i) {
            states_.push_back({.position = startOf(i)});
            inputs_.push_back({.forward = forward, .yaw = i / 8.0});
            cInputs_.push_back({.forward = forward, .yaw = i / 8.0});
        }
        for (int i = 0; i < 90; ++i) stepInCpp();
        start_ = states_;
        cStates_.resize(count);
        sf_settings settings;
        check(sf_settings_init(&settings, sizeof settings));
        settings.move_speed = 4;
        check(sf_mover_create(&settings, nullptr, 0, &cMover_));
        check(sf_stepper_create(nullptr, 0, &cStepper_));
    }

    double cppTurn() {
        states_ = start_;
        return timeOf(count_, [&] { stepInCpp(); });
    }

    double cTurn() {
        std::ranges::transform(start_, cStates_.begin(),
                               [](const MoverState& each) { return std::bit_cast<sf_state>(each); });
        sf_batch batch = SF_BATCH_INIT;
        batch.world = worlds_.c;
        batch.mover = cMover_;
        batch.count = count_;
        batch.states = cStates_.data();
        batch.inputs = cInputs_.data();
        batch.reports = cReports_.data();
        return timeOf(count_, [&] { check(sf_step(cStepper_, &batch, dt)); });
    }

private:
    void stepInCpp() {
        const Mover* const mover = &mover_;
        stepper_.step({{&mover, 1}, states_, inputs_, caches_, reports_}, worlds_.cpp, dt).orAbort();
    }

    Worlds& worlds_;
    uint32_t count_;
    Mover mover_ = *Mover::create({.moveSpeed = 4});
    BatchStepper stepper_;
    std::vector<MoverState> start_, states_;
    std::vector<MoverInput> inputs_;
    std::vector<MoverCache> caches_;
    std::vector<MoverReport> reports_;
    sf_mover* cMover_ = nullptr;
    sf_stepper* cStepper_ = nullptr;
    std::vector<sf_state> cStates_;
    std::vector<sf_input> cInputs_;
    std::vector<sf_report> cReports_;
};

struct Rays {
    static constexpr uint32_t count = 200;

    explicit Rays(Worlds& itsWorlds) : worlds(itsWorlds), hits(count), cHits(count) {
        for (uint32_t i = 0; i < count; ++i) {
            rays.push_back({startOf(i), {1, -1, 0.5}});
            cRays.push_back(std::bit_cast<sf_ray>(rays.back()));
        }
    }
    double cppTurn() {
        return timeOf(count, [&] { castRays(worlds.cpp, rays, hits).orAbort(); });
    }
    double cTurn() {
        return timeOf(count,
                      [&] { check(sf_cast_rays(worlds.c, cRays.data(), count, nullptr, 0, nullptr, cHits.data())); });
    }

    Worlds& worlds;
    std::vector<Ray> rays;
    std::vector<sf_ray> cRays;
    std::vector<std::optional<SurfaceHit>> hits;
    std::vector<sf_hit> cHits;
};

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void compare(const char* name, auto sides, uint32_t turnCount = turns) {
    std::vector<double> cpp, c, ratios;
    for (uint32_t i = 0; i < turnCount; ++i) {
        cpp.push_back(sides.cppTurn());
        c.push_back(sides.cTurn());
        ratios.push_back(c.back() / cpp.back());
    }
    std::printf("%-36s C++ %6.1f ns, C %6.1f ns, %+5.1f%%\n", name, median(cpp), median(c), 100 * (median(ratios) - 1));
}

}  // namespace

int main(int argc, char** argv) {
    Worlds worlds;
    if (argc == 2 && std::string(argv[1]) == "--serve") {
        Crowds crowds(worlds, 200, 1, true);
        Rays rays(worlds);
        for (std::string line; std::getline(std::cin, line);)
            std::cout << (line == "rays" ? rays.cppTurn() : crowds.cppTurn()) << '\n' << std::flush;
        return 0;
    }
    compare("200 walking, with reports", Crowds(worlds, 200, 1, true));
    compare("200 walking, without", Crowds(worlds, 200, 1, false));
    compare("10,000 walking, with reports", Crowds(worlds, 10000, 1, true), 15);
    compare("200 at rest, with reports", Crowds(worlds, 200, 0, true));
    compare("1 walking, with a report", Crowds(worlds, 1, 1, true));
    compare("200 rays", Rays(worlds));
}
