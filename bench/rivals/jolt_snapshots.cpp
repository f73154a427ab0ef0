#include "rivals/jolt_snapshots.hpp"

// clang-format off
#include "rivals/jolt_world.hpp"
// clang-format on
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace surefoot::bench {
namespace {

class BufferRecorder final : public JPH::StateRecorder {
public:
    void Rewind() { at_ = 0; }  // NOLINT(readability-identifier-naming): as in Jolt's own
    void WriteBytes(const void* data, size_t size) override {
        if (at_ + size > bytes_.size()) bytes_.resize(2 * (at_ + size));
        std::memcpy(bytes_.data() + at_, data, size);
        at_ += size;
    }
    void ReadBytes(void* data, size_t size) override {
        std::memcpy(data, bytes_.data() + at_, size);
        at_ += size;
    }
    [[nodiscard]] bool IsEOF() const override { return false; }
    [[nodiscard]] bool IsFailed() const override { return false; }

private:
    std::vector<char> bytes_;
    size_t at_ = 0;
};

}  // namespace

struct JoltSnapshots::Parts {
    JoltWorld world{4096};
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters;
    /// Two kept states, and room for the present one.
    std::array<JPH::StateRecorderImpl, 3> own;
    std::array<BufferRecorder, 3> buffers;
    size_t turn = 0;

    void save(JPH::StateRecorder& recorder) {
        world.system().SaveState(recorder);
        for (const auto& character : characters) character->SaveState(recorder);
    }
    void restore(auto& recorder) {
        recorder.Rewind();
        if (!world.system().RestoreState(recorder)) std::abort();
        for (const auto& character : characters) character->RestoreState(recorder);
    }
};

JoltSnapshots::JoltSnapshots(double floorHalfWidth, std::span<const Vec3> characters, std::span<const Vec3> crates)
    : parts_(std::make_unique<Parts>()) {
    parts_->world.addFixed(Box{{floorHalfWidth, 0.5, floorHalfWidth}}, {{0, -0.5, 0}, {}});
    for (const Vec3& place : crates) parts_->world.addCrate(Box{}, {place, {}}, 20, false);
    JPH::CharacterVirtualSettings settings;
    settings.mShape = new JPH::CapsuleShape(0.5f, 0.4f);
    for (const Vec3& place : characters) {
        parts_->characters.emplace_back(
            new JPH::CharacterVirtual(&settings, toJolt(place), JPH::Quat::sIdentity(), &parts_->world.system()));
    }
}

JoltSnapshots::~JoltSnapshots() = default;

void JoltSnapshots::step(double dt) {
    for (const auto& character : parts_->characters) {
        character->SetLinearVelocity({0, -1, -1});
        character->Update(static_cast<float>(dt), {0, -9.81f, 0}, {}, {}, {}, {}, parts_->world.allocator());
    }
    parts_->world.step(dt);
}

void JoltSnapshots::keep() {
    parts_->turn ^= 1;
    parts_->save(parts_->own[parts_->turn]);
    parts_->save(parts_->buffers[parts_->turn]);
}

void JoltSnapshots::saveAndRestore(Recorder recorder) {
    parts_->turn ^= 1;
    if (recorder == Recorder::own) {
        parts_->own[2].Clear();
        parts_->save(parts_->own[2]);
        parts_->restore(parts_->own[parts_->turn]);
    } else {
        parts_->buffers[2].Rewind();
        parts_->save(parts_->buffers[2]);
        parts_->restore(parts_->buffers[parts_->turn]);
    }
}

}  // namespace surefoot::bench
