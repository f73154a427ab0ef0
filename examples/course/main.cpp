// Sends a crowd over the demonstration course, says what that cost, and saves the scene to the file named, if any.
#include <chrono>
#include <cstdio>

#include "course.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"

using namespace surefoot;

namespace {

constexpr size_t runnerCount = 400;
constexpr int stepCount = 1800;

/// Returns the seconds spent in steps.
double runLaps(Simulation& simulation, std::vector<double>& distances) {
    std::vector<Node> runners;
    simulation.scene().forEach<SweptCharacter>([&](SweptCharacter runner) { runners.push_back(runner.host()); });
    std::vector<Vec3> before(runners.size());
    std::vector<Input> inputs;
    std::chrono::duration<double> stepping{0};
    for (int step = 0; step < stepCount; ++step) {
        inputs.clear();
        course::steerRunners(simulation, inputs);
        for (const Input& input : inputs) simulation.apply(input).orAbort();
        for (size_t i = 0; i < runners.size(); ++i) before[i] = runners[i].position();

        const auto start = std::chrono::steady_clock::now();
        simulation.step().orAbort();
        stepping += std::chrono::steady_clock::now() - start;

        for (size_t i = 0; i < runners.size(); ++i) {
            const Vec3 moved = runners[i].position() - before[i];
            distances[i] += length({moved.x, 0, moved.z});
        }
    }
    return stepping.count();
}

}  // namespace

int main(int count, char** arguments) {
    Simulation simulation = *Simulation::create(course::demonstrationCourse(runnerCount));
    std::vector<double> distances(runnerCount);
    const double seconds = runLaps(simulation, distances);

    double metres = 0;
    size_t stepUps = 0, slides = 0, troubled = 0, index = 0;
    simulation.scene().forEach<SweptCharacter>([&](SweptCharacter runner) {
        const double covered = distances[index++];
        const double unhindered = runner.mover().settings().moveSpeed * simulation.time();
        metres += covered;
        stepUps += runner.stepUpCount();
        slides += runner.slideCount();
        if (runner.host().position().y < 0 || covered < 0.7 * unhindered) ++troubled;
    });
    std::printf("%zu characters ran for %.0f s over stairs, ramps and corners.\n", runnerCount, simulation.time());
    std::printf("They covered %.1f km, climbed %zu steps and slid along walls %zu times; %zu fell or got stuck.\n",
                metres / 1000, stepUps, slides, troubled);
    std::printf("%d steps took %.0f ms on one thread: %.0f ns a character-step.\n", stepCount, seconds * 1e3,
                seconds * 1e9 / stepCount / runnerCount);

    if (count > 1) {
        if (const Status saved = saveScene(arguments[1], simulation.scene(), simulation.serializers()); !saved) {
            std::fprintf(stderr, "%s\n", saved.error().describe().c_str());
            return 1;
        }
        std::printf("Saved the scene as %s. To watch it go on: ./dev play %s\n", arguments[1], arguments[1]);
    }
    return troubled == 0 ? 0 : 1;
}
