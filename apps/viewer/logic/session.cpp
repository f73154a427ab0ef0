#include "logic/session.hpp"

#include "commands.hpp"
#include "course.hpp"
#include "logic/tuning.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/motion/plane_character.hpp"

namespace surefoot::viewer {
namespace {

bool isCharacter(Node node) { return node && (node.has<SweptCharacter>() || node.has<PlaneCharacter>()); }

Vec3 eyeOf(Node hero) {
    const std::optional<SweptCharacter> swept = hero.get<SweptCharacter>();
    return swept ? swept->mover().eye(swept->moverState()) : hero.worldPose().position + Vec3{0, 1.4, 0};
}

}  // namespace

Result<Node> chooseHero(const Scene& scene, const std::string& id) {
    if (const Node named = scene.find(id.empty() ? "hero" : id); isCharacter(named)) return named;
    if (!id.empty()) return Error{"", "there is no character with the id \"" + id + "\""};
    return scene.findIf([](Node node) { return isCharacter(node) && !node.hasTag("runner"); });
}

void Session::Trail::mark(const Scene& scene, uint64_t step) {
    const Node hero = scene.find(heroId);
    if (!hero || step != points.size()) return;
    const Pose pose = hero.worldPose();
    jumps.resize(points.size());
    jumps.push_back(jumps.empty() ? JumpMeter() : jumps.back());
    points.push_back(pose.position);
    // Being put back at the spawn is no part of a jump.
    constexpr double teleportDistance = 8;
    if (step > 0 && length(pose.position - points[step - 1]) > teleportDistance) jumps.back() = {};
    if (const auto swept = hero.get<SweptCharacter>())
        jumps.back().note(pose.position, rotate(pose.rotation, {0, 1, 0}), swept->grounded());
}

Result<Session> Session::create(Recording recording, const std::string& heroId, const WarningSink& warnings,
                                bool followPoses) {
    const auto trail = std::make_shared<Trail>();
    // As a system it also sees the steps that seeking passes through.
    const auto followHero = [trail](Simulation& simulation) -> Status {
        simulation.schedule().add(priority::events,
                                  [trail](const Step& step) { trail->mark(step.scene, step.number); });
        return {};
    };
    Result<Player> player =
        Player::create(std::move(recording), {.prepare = followHero, .warnings = warnings, .followPoses = followPoses});
    SUREFOOT_CLI_TRY(player);
    Session session(*std::move(player), trail);
    const Result<Node> hero = chooseHero(session.simulation().scene(), heroId);
    SUREFOOT_CLI_TRY(hero);
    if (*hero) {
        trail->heroId = hero->id();
        trail->mark(hero->scene(), 0);
        session.spawn_ = hero->position();
    }
    session.bounds_ = session.simulation().world().surfaces().bounds();
    session.live_ = session.lastStep() == 0;
    // Enough to keep pace at the slowest frame rates, as with software rendering.
    session.clock_.setMaxSteps(20).orAbort();
    session.settle();
    return session;
}

Status Session::perform(std::span<const TimedInput> script, uint64_t steps) {
    std::vector<Input> inputs;
    for (auto next = script.begin(); step() < steps; inputs.clear()) {
        const size_t line = next != script.end() ? next->line : 0;
        for (; next != script.end() && next->step <= step(); ++next) inputs.push_back(next->input);
        if (const Status taken = player_.takeOver(inputs); !taken) {
            return Error{taken.error().field, taken.error().message, "", line};
        }
    }
    SUREFOOT_CLI_TRY(seek(0));
    clock_.setPaused(false);
    return {};
}

void Session::listen(const Wish& wish, double heading, bool strafes) {
    if (!live_ && player_.atEnd() && wish.acts() && hero()) takeOver();
    if (!live_) pilot_.forget();
    pilot_.listen(wish, heading, strafes);
}

Status Session::advance(double elapsed) {
    const Result<uint32_t> taken = clock_.advance(elapsed, simulation().dt(), [this] { return takeStep(); });
    if (taken) return {};
    clock_.setPaused(true);
    return taken.error();
}

Status Session::takeStep() {
    if (live_) return playLiveStep();
    if (!player_.atEnd()) SUREFOOT_CLI_TRY(player_.step());
    capture();
    return {};
}

bool Session::heroFellOff() const {
    constexpr double longestDrop = 25;
    return hero().has<SweptCharacter>() && !isEmpty(bounds_) &&
           hero().worldPose().position.y < bounds_.low.y - longestDrop;
}

Status Session::playLiveStep() {
    std::vector<Input> inputs;
    course::steerRunners(simulation(), inputs);
    const std::optional<MoverSettings> tuning = std::exchange(tuning_, std::nullopt);
    bool respawns = std::exchange(respawning_, false);
    if (const Node node = hero()) {
        std::erase_if(inputs, [&](const Input& input) { return input.node == node.id(); });
        respawns = respawns || heroFellOff();
        if (tuning) inputs.push_back({node.id(), tuningChange(*settings(), *tuning)});
        if (respawns) inputs.push_back({node.id(), input::Teleport{spawn_}});
        pilot_.steer(node, inputs);
    }
    if (trail_->points.size() > step()) trail_->points.resize(step() + 1);
    SUREFOOT_CLI_TRY(player_.takeOver(inputs));
    respawns ? settle() : capture();
    return {};
}

Status Session::seek(uint64_t wanted) {
    clock_.setPaused(true);
    // Having just taken over, a step forward is one of the new steps and not of the old.
    if (!live_ || wanted <= step()) {
        tuning_.reset();
        respawning_ = false;
        pilot_.forget();
        live_ = false;
        SUREFOOT_CLI_TRY(player_.seek(std::min(wanted, lastStep())));
    }
    live_ = wanted > step();
    while (step() < wanted) SUREFOOT_CLI_TRY(playLiveStep());
    settle();
    return {};
}

void Session::takeOver() {
    live_ = true;
    clock_.setPaused(false);
}

std::optional<MoverSettings> Session::settings() const {
    if (!hero() || !hero().has<SweptCharacter>()) return std::nullopt;
    return tuning_.value_or(hero().get<SweptCharacter>()->mover().settings());
}

Status Session::tune(const MoverSettings& settings) {
    if (!this->settings()) return Error{"", "there is no swept character to tune"};
    SUREFOOT_CLI_TRY(validate(settings));
    tuning_ = settings;
    live_ = true;
    return {};
}

void Session::respawn() {
    respawning_ = true;
    takeOver();
}

Node Session::visitNextPlace() {
    if (!hero()) return {};
    std::vector<Node> places;
    for (const Node node : simulation().scene().firstRoot().children()) {
        if (node.type() == "place") places.push_back(node);
    }
    if (places.empty()) return {};
    const Node place = places[placesVisited_++ % places.size()];
    setSpawn(place.position());
    respawn();
    return place;
}

Vec3 Session::velocity() const {
    const std::span<const Vec3> points = trail();
    return step() > 0 && step() < points.size() ? (points[step()] - points[step() - 1]) / simulation().dt() : Vec3{};
}

void Session::capture() {
    poses_.capture(simulation().scene());
    earlierEye_ = laterEye_;
    if (hero()) laterEye_ = eyeOf(hero());
}

void Session::settle() {
    capture();
    capture();
}

}  // namespace surefoot::viewer
