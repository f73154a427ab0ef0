#include <algorithm>
#include <atomic>
#include <thread>

#include "body.hpp"
#include "engine_methods.hpp"

namespace surefoot::godot {
namespace {

/// Godot loads its extensions on the main thread.
const std::thread::id mainThread = std::this_thread::get_id();

template <class... Arguments>
void addSignal(PendingSignals& signals, Object sender, const char* name, const Arguments&... arguments) {
    std::vector<Variant>& all = signals.emplace_back(sender.id()).nameAndArguments;
    all.emplace_back(StringName(name));
    (all.emplace_back(arguments), ...);
}

void emitAll(PendingSignals& signals) {
    for (auto& [id, nameAndArguments] : signals) {
        if (const Object sender = Object::withId(id)) Variant(sender).callWith("emit_signal", nameAndArguments);
    }
}

/// Gives a state another up at once. If its ground is then too steep, it starts afresh in the air.
void turnTo(sf_state& state, const Vec3& up, double slopeLimit) {
    const Quat before = exact(state.frame);
    const Quat turn = turnBetween(rotate(before, {0, 1, 0}), up, rotate(before, {0, 0, 1}));
    if (dot(exact(state.ground_face_normal), up) < std::cos(slopeLimit)) {
        const sf_vec3 position = state.position;
        sf_state_init(&state, sizeof state, &position);
        state.ground_normal = state.ground_face_normal = plain(up);
    }
    state.frame = plain(normalized(turn * before));
}

/// What `move_and_slide` asks of the motor.
struct Slide {
    sf_vec3 velocity;
    uint32_t flags;
    bool isUpright, dropsThrough;
    sf_vec3 left{};  ///< The velocity less what went into things, in the character's own frame.

    static void drive(void* user, sf_motor* motor, uint32_t /*index*/) {
        Slide& slide = *static_cast<Slide*>(user);
        sf_vec3 wanted = slide.velocity;
        if (!slide.isUpright) sf_motor_convert(motor, SF_DIRECTION_FROM_WORLD, &slide.velocity, &wanted);
        if (slide.dropsThrough) sf_motor_drop_through(motor);
        sf_motor_move(motor, &wanted, slide.flags, &slide.left);
        const sf_vec3 pushing{wanted.x, slide.flags == 0 ? 0 : wanted.y, wanted.z};
        sf_motor_push_bodies(motor, &pushing);
    }
};

}  // namespace

bool Body::isUsable(const char* call) const {
    if (std::this_thread::get_id() != mainThread) {
        printError(std::string(call) + " works only on the main thread.");
        return false;
    }
    if (world_ == nullptr) fail(std::string(call) + " works only inside the tree of a running game");
    return world_ != nullptr;
}

bool Body::prepare(const char* call) {
    if (!isUsable(call)) return false;
    world_->catchUp();
    return readNode();
}

bool Body::acceptsDelta(const char* call, double delta) const {
    if (!(delta >= 0 && std::isfinite(delta))) fail(std::string(call) + " needs a finite delta of at least 0");
    return delta > 0 && std::isfinite(delta);
}

Vec3 Body::wantedUp() const {
    if (inForce_.up_source == SF_UP_MANUAL) return exact(upDirection_);
    if (inForce_.up_source != SF_UP_PARENT) return {};
    const Object parent = engine().parent(self_);
    return parent ? turned(engine().globalTransform(parent), {0, 1, 0}) : Vec3{0, 1, 0};
}

sf_batch Body::batchOfOne(sf_report& report) {
    sf_batch batch = SF_BATCH_INIT;
    batch.count = 1;
    batch.world = world_->surfaces();
    batch.mover = mover_.get();
    batch.states = &state_;
    batch.reports = &report;
    batch.owners = &fit_.id;
    return batch;
}

bool Body::moveAndSlide() {
    if (!prepare("move_and_slide")) return false;
    const EngineMethods& ask = engine();
    const double delta = ask.isInPhysicsFrame(ask.singleton) ? ask.physicsDelta(self_) : ask.processDelta(self_);
    return delta > 0 && slide(delta);
}

bool Body::moveAndSlideFor(double delta) {
    return prepare("move_and_slide_for") && acceptsDelta("move_and_slide_for", delta) && slide(delta);
}

bool Body::slide(double delta) {
    const Vec3 wanted = exact(velocity());
    const Start start = this->start();
    // A drive takes no input, and so no up.
    if (const Vec3 newUp = wantedUp(); newUp != Vec3{} && length(normalized(newUp) - up()) > 1e-9)
        turnTo(state_, normalized(newUp), inForce_.slope_limit);
    const bool turnsItself = inForce_.up_source == SF_UP_GRAVITY || inForce_.up_source == SF_UP_GROUND;
    const bool isUpright = !turnsItself && exact(state_.frame) == Quat{};
    const Vec3 own = isUpright ? wanted : rotate(inverse(exact(state_.frame)), wanted);
    // The motor would take a new velocity for a throw, which a steep face turns upward. It is meant as walking.
    state_.walk_velocity = {own.x, own.z};
    state_.momentum = state_.instant_velocity = state_.slide_velocity = {};

    Slide move{plain(wanted), isFloating_ ? uint32_t{SF_MOVE_NO_LANDING} : 0, isUpright,
               std::exchange(input_.drop_through, 0) != 0};
    sf_report report;
    const sf_batch batch = batchOfOne(report);
    if (sf_drive(world_->stepper(), &batch, delta, Slide::drive, &move) != SF_OK) {
        fail(sf_last_error());
        return false;
    }

    PendingSignals signals;
    if (!finishMove(start, report, delta, signals)) return false;
    if (!isOnFloor() && !isFloating_ && own.y < 0 && dot(exact(wallNormal_), up()) > 0) {
        // Scripts overwrite the horizontal velocity, which would cancel a slide down a steep face. So keep the fall.
        state_.vertical_velocity = std::min(state_.vertical_velocity, own.y);
    } else if (isUpright && report.impulse_count == 0) {
        // The script is about to ask for it.
        velocity_ = rounded(move.left);
        velocitySource_ = VelocitySource::state;
    }
    turnsNode_ = turnsItself;
    writeNode(start.frame);
    const bool hasCollided = slideCollisionCount() > 0;
    emitAll(signals);
    return hasCollided;
}

void Body::moveByIntent(double delta) {
    if (!prepare("move_by_intent") || !acceptsDelta("move_by_intent", delta)) return;
    const sf_input input = takeIntent();
    const Start start = this->start();
    sf_report report;
    sf_batch batch = batchOfOne(report);
    batch.inputs = &input;
    if (sf_step(world_->stepper(), &batch, delta) != SF_OK) return fail(sf_last_error());
    PendingSignals signals;
    if (finishMove(start, report, delta, signals)) writeNode(start.frame);
    emitAll(signals);
}

void Body::moveManyByIntent(const Array& bodies, double delta) {
    const std::span<const Variant> given = bodies.view();
    const auto refuse = [](size_t index, const char* why) {
        printError("move_many_by_intent: bodies[" + std::to_string(index) + "] " + why + ", so none has moved.");
    };
    static std::atomic<uint64_t> lastCall = 0;
    const uint64_t call = ++lastCall;
    std::vector<Body*> all(given.size());
    for (size_t i = 0; i < given.size(); ++i) {
        Body* body = all[i] = Class<Body>::instanceOf(given[i].as<Object>());
        if (body == nullptr) return refuse(i, "is not a SurefootBody3D");
        if (!body->isUsable("move_many_by_intent")) return;
        if (body->world_ != all[0]->world_) return refuse(i, "is in another World3D than the first");
        if (std::exchange(body->listedInCall_, call) == call) return refuse(i, "is listed twice");
    }
    if (!all.empty() && all[0]->acceptsDelta("move_many_by_intent", delta)) stepTogether(all, delta);
}

sf_input Body::takeIntent() {
    if (velocitySource_ == VelocitySource::script && velocity_ != stateVelocity()) {
        const sf_vec3 wanted = plain(velocity_), rise = plain(up() * dot(exact(velocity_), up()));
        const bool takesOff = isOnFloor() && dot(exact(velocity_), up()) > 1e-4;
        if (sf_state_set_velocity(&state_, sizeof state_, &wanted) != SF_OK ||
            (takesOff && sf_mover_launch(mover_.get(), &state_, sizeof state_, &rise) != SF_OK))
            fail(sf_last_error());
    }
    turnsNode_ = true;
    sf_input input = input_;
    input.up = plain(wantedUp());
    input_.jump = input_.drop_through = 0;
    input_.launch = input_.displacement = {};
    return input;
}

void Body::stepTogether(std::span<Body* const> bodies, double delta) {
    World& world = *bodies[0]->world_;
    world.catchUp();
    Rows& rows = world.rows();
    rows.clear();
    for (Body* body : bodies) {
        if (body->readNode()) rows.bodies.push_back(body);
    }
    // Only now is it known whose capsules the others look for.
    bool isAnySolid = false;
    for (Body* body : rows.bodies) {
        rows.inputs.push_back(body->takeIntent());
        rows.states.push_back(body->state_);
        rows.movers.push_back(body->mover_.get());
        rows.capsules.push_back(body->presence_ ? body->fit_.id : 0);
        isAnySolid = isAnySolid || body->presence_;
    }
    if (rows.bodies.empty()) return;
    rows.reports.resize(rows.bodies.size());

    sf_batch batch = SF_BATCH_INIT;
    batch.count = static_cast<uint32_t>(rows.bodies.size());
    batch.world = world.surfaces();
    batch.movers = rows.movers.data();
    batch.states = rows.states.data();
    batch.inputs = rows.inputs.data();
    batch.reports = rows.reports.data();
    batch.capsules = isAnySolid ? rows.capsules.data() : nullptr;
    if (sf_step(world.stepper(), &batch, delta) != SF_OK) return rows.bodies[0]->fail(sf_last_error());

    PendingSignals signals;
    for (size_t i = 0; i < rows.bodies.size(); ++i) {
        Body& body = *rows.bodies[i];
        const Start start = body.start();
        body.state_ = rows.states[i];
        if (body.finishMove(start, rows.reports[i], delta, signals)) body.writeNode(start.frame);
    }
    emitAll(signals);
}

bool Body::finishMove(const Start& start, const sf_report& report, double delta, PendingSignals& signals) {
    if (report.skipped != 0) {
        fail("it has not moved, since its velocity or intent is not finite or is absurd");
        return false;
    }
    travel_ = standingCentre() - start.standingCentre;
    lastDelta_ = delta;
    platformTurn_ = report.ground_turn;
    velocitySource_ = VelocitySource::none;
    hasMoved_ = true;
    noteContacts(report);
    if (report.impulse_count > 0) giveImpulses(report, signals);
    noteSignals(report, signals);
    return true;
}

void Body::noteContacts(const sf_report& report) {
    contacts_.clear();
    wallNormal_ = {};
    isOnCeiling_ = report.hit_ceiling != 0 && !isFloating_;
    if (report.contact_count == 0) return;
    const sf_contact* all = nullptr;
    uint32_t count = 0;
    sf_stepper_contacts(world_->stepper(), &all, &count);
    const double walkable = std::cos(inForce_.slope_limit);
    for (const sf_contact& contact : std::span(all, count).subspan(report.first_contact, report.contact_count)) {
        contacts_.push_back(contact);
        const double rise = dot(exact(contact.normal), up());
        if (isFloating_ || std::abs(rise) < walkable) {
            wallNormal_ = rounded(contact.normal);
        } else if (rise < 0) {
            isOnCeiling_ = true;
        }
    }
}

void Body::giveImpulses(const sf_report& report, PendingSignals& signals) const {
    const sf_impulse* all = nullptr;
    uint32_t count = 0;
    sf_stepper_impulses(world_->stepper(), &all, &count);
    for (const sf_impulse& given : std::span(all, count).subspan(report.first_impulse, report.impulse_count)) {
        const Object body = colliderOf(given.surface);
        if (!body) continue;
        const Vec3 arm = exact(given.point) - exact(engine().globalTransform(body).origin);
        Variant(body).call("apply_impulse", rounded(given.impulse), rounded(arm));
        addSignal(signals, self_, given.hit != 0 ? "hit_by_body" : "pushed_body", body, rounded(given.impulse));
    }
}

void Body::noteSignals(const sf_report& report, PendingSignals& signals) const {
    if (report.jumped != 0) addSignal(signals, self_, "jumped");
    if (report.left_ground != 0) addSignal(signals, self_, "left_floor");
    if (report.hit_ceiling != 0) addSignal(signals, self_, "hit_ceiling");
    if (report.landed != 0) addSignal(signals, self_, "landed", report.landing_speed);
    if (report.step_ups > 0) addSignal(signals, self_, "stepped_up", report.step_rise);
    if (report.crushed != 0) addSignal(signals, self_, "crushed", colliderOf(report.crushed_by));
    if (report.mode_changed != 0) addSignal(signals, self_, "mode_changed", mode());
}

void Body::syncScene() {
    if (isUsable("sync_scene")) world_->resync();
}

void Body::refreshCollision(Object node) {
    if (isUsable("refresh_collision")) mirror_.call("_refresh", node);
}

}  // namespace surefoot::godot
