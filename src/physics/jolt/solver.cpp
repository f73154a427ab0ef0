#include "physics/jolt/backend.hpp"

#include <Jolt/RegisterTypes.h>

namespace surefoot {

Status Solver::checkLibrary() {
    if (JPH::VerifyJoltVersionID()) return {};
    return Error{"type",
                 "cannot be dynamic: the program is linked with another version or build of Jolt than Surefoot's"};
}

Solver::Solver(const SolverSettings& settings) {
    jolt::startJolt();
    jolt::registerScenerySweeps();
    backend_ = std::make_unique<Backend>(settings);
}

Solver::~Solver() {
    if (stranded()) [[maybe_unused]]
        const Backend* const abandoned = backend_.release();
}

bool Solver::stranded() const { return backend_->allocator_ != jolt::Allocator::present(); }

void Solver::reserve(uint32_t count) {
    backend_->makeRoom(count);
    backend_->entries_.reserve(size_t{count} + count / 8);
}

void Solver::settle() { backend_->bodies(); }

void Solver::put(uint32_t slot, const SolverBody& body) { backend_->put(slot, body); }

void Solver::remove(uint32_t slot) { backend_->remove(slot); }

bool Solver::holds(uint32_t slot) const {
    return slot < backend_->entries_.size() && backend_->entries_[slot].body != nullptr;
}

void Solver::place(uint32_t slot, const Pose& pose) { backend_->place(slot, pose); }

void Solver::forgetContacts(uint32_t slot) {
    if (!holds(slot)) return;
    backend_->forgetful_.push_back(slot);
    backend_->entries_[slot].forgetful = true;
}

void Solver::drive(uint32_t slot, const Velocity& velocity, const Pose& start, const Pose& end) {
    backend_->drives_.push_back({slot, velocity, start, end});
}

void Solver::wake(uint32_t slot, const Velocity& velocity) { backend_->wake(slot, velocity); }

void Solver::sleep(uint32_t slot) {
    backend_->bodies().DeactivateBody(JPH::BodyID(slot));
    backend_->entries_[slot].body->ResetMotion();
}

void Solver::addGravity(uint32_t slot, const Vec3& acceleration) {
    JPH::Body& body = *backend_->entries_[slot].body;
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    // A step that failed has left its force behind.
    body.ResetForce();
    body.AddForce(jolt::toJolt(acceleration) * (motion.GetGravityFactor() / motion.GetInverseMass()));
}

bool Solver::step(double dt, const Vec3& gravity, std::span<SolverJoint> joints, Executor* executor) {
    backend_->joints_.begin(joints, static_cast<float>(dt));
    const bool stepped = backend_->step(dt, gravity, executor);
    backend_->joints_.finish(stepped);
    return stepped;
}

std::span<const uint32_t> Solver::active() const { return backend_->active_; }

void Solver::forEachAwake(FunctionRef<void(uint32_t)> visit) const {
    for (const JPH::BodyID& id : backend_->system_->awakeBodies()) visit(id.GetIndex());
}

void Solver::prefetchMotion(uint32_t slot) const { backend_->prefetchBody(slot); }

SolverMotion Solver::motionOf(uint32_t slot) const {
    const JPH::Body& body = backend_->bodyIn(slot);
    return {{jolt::fromJolt(body.GetPosition()), jolt::fromJolt(body.GetRotation())},
            {jolt::fromJolt(body.GetLinearVelocity()), jolt::fromJolt(body.GetAngularVelocity())},
            body.IsActive()};
}

double Solver::innerRadiusOf(uint32_t slot) const { return backend_->entries_[slot].shape.whole->GetInnerRadius(); }

std::span<const SolverContact> Solver::contacts() const { return backend_->rules_.contacts(); }

void Solver::save(std::span<const uint32_t> slots, std::vector<std::byte>& bytes) const {
    backend_->save(slots, bytes);
}

void Solver::restore(std::span<const uint32_t> slots, std::span<const std::byte> bytes) {
    backend_->restore(slots, bytes);
}

}  // namespace surefoot
