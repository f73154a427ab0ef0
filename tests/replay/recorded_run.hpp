#pragma once

#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/replay/player.hpp"
#include "surefoot/replay/recorder.hpp"

namespace surefoot {

class Recordings : public testing::Test {
protected:
    Recordings() {
        // Made out of document order, so that its handles differ from those of a loaded copy.
        const Node hero = scene.createRoot({.id = "hero", .authority = Authority::kinematic}).value();
        hero.add<PlaneCharacter>({.yaw = -0.0}).value();
        hero.setParent(scene.createRoot({.id = "root"}).value()).orAbort();
    }

    static std::vector<Input> scriptAt(uint64_t step) {
        if (step == 2) return {{"hero", input::Move{1, -0.0}}, {"hero", input::Jump{}}};
        if (step == 12) return {{"pet", input::Spawn{json::Value::object({{"type", "group"}})}}};
        if (step == 25) return {{"pet", input::Remove{}}, {"hero", input::Turn{0.1}}};
        return {};
    }

    /// Forty steps of the script, in blocks of five with a key every ten. `meddle` is called before each step.
    Recording record(const std::function<void(Recorder&)>& meddle = {}, const PrepareSimulation& prepare = {}) {
        Recorder recorder =
            Recorder::start(path, scene, {.prepare = prepare, .blockSteps = 5, .keyInterval = 10}).value();
        for (uint64_t step = 0; step < 40; ++step) {
            for (const Input& input : scriptAt(step)) recorder.apply(input).orAbort();
            if (meddle) meddle(recorder);
            recorder.step().orAbort();
        }
        recorder.finish().orAbort();
        return loadRecording(path).value();
    }

    ScratchFolder folder;
    std::string path = folder.path("run.sfr");
    Scene scene;
};

}  // namespace surefoot
