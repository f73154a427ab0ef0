#include "runners.hpp"

#include "base/random.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/physics/volumes.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::bench {
namespace {

Node addBodyNode(Node root, const NodeDef& def, const RigidBodyDef& body, std::shared_ptr<const Shape> shape) {
    const Node node = *root.createChild(def);
    node.add<RigidBody>(body).value();
    node.add<Collider>({.shape = std::move(shape)}).value();
    return node;
}

class OurRunners final : public Runners {
public:
    OurRunners(const Workload& workload, size_t threads, FastPaths fastPaths)
        : simulation_(*Simulation::create(sceneOf(workload), {.threads = threads, .fastPaths = fastPaths})) {}

    [[nodiscard]] Vec3 position(size_t index) const override { return characters_[index].host().position(); }
    [[nodiscard]] bool grounded(size_t index) const override { return characters_[index].grounded(); }
    void head(size_t index, double yaw) override {
        characters_[index].setYaw(yaw).orAbort();
        characters_[index].setMoveIntent(1, 0).orAbort();
    }
    void jump(size_t index) override { characters_[index].jump(); }
    void teleport(size_t index, const Vec3& position) override { characters_[index].teleport(position).orAbort(); }
    void step() override { simulation_.step().orAbort(); }

private:
    Scene sceneOf(const Workload& workload) {
        Scene scene;
        const Node root = *scene.createRoot();
        for (const auto& [shape, pose] : workload.pieces) {
            addBodyNode(root, {.position = pose.position, .rotation = pose.rotation}, {.type = BodyType::fixed}, shape);
        }
        const auto crate = shareShape(crateShape);
        for (const Vec3& place : workload.crates) {
            addBodyNode(root, {.position = place, .authority = Authority::physics}, {.mass = crateMass}, crate);
        }
        MoverSettings settings = runner;
        settings.feel = workload.feel;
        if (workload.planetRadius > 0) {
            const Node zone = *root.createChild();
            zone.add<RigidBody>({.type = BodyType::fixed}).value();
            zone.add<Collider>({.shape = shareShape(Sphere{2 * workload.planetRadius}), .sensor = true}).value();
            zone.add<GravityZone>({.pull = GravityPull::centre}).value();
            settings.upSource = UpSource::gravity;
        }
        const auto capsule = shareShape(Capsule{runner.radius, runner.halfHeight});
        characters_.reserve(workload.starts.size());
        for (const Vec3& place : workload.starts) {
            const NodeDef def{.position = place, .authority = Authority::kinematic};
            const Node node = workload.solid ? addBodyNode(root, def, {.type = BodyType::kinematicPosition}, capsule)
                                             : *root.createChild(def);
            characters_.push_back(*node.add<SweptCharacter>({.mover = settings}));
        }
        return scene;
    }

    std::vector<SweptCharacter> characters_;
    Simulation simulation_;
};

}  // namespace

std::unique_ptr<Runners> makeOurRunners(const Workload& workload, size_t threads, FastPaths fastPaths) {
    return std::make_unique<OurRunners>(workload, threads, fastPaths);
}

Coach::Coach(const Workload& workload, std::unique_ptr<Runners> runners)
    : workload_(workload),
      runners_(std::move(runners)),
      positions_(workload.starts),
      headings_(positions_.size()),
      turnRates_(positions_.size()) {}

void Coach::instruct() {
    const Bounds& arena = workload_.arena;
    for (size_t i = 0; i < positions_.size(); ++i) {
        const Vec3 position = runners_->position(i);
        const Vec3 moved = position - std::exchange(positions_[i], position);
        distance_ += std::sqrt(moved.x * moved.x + moved.z * moved.z);
        groundedSamples_ += runners_->grounded(i) ? 1 : 0;
        samples_ += 1;

        Random random(tick_ << 32 | i);
        if (position.y < arena.low.y) {
            runners_->teleport(i, positions_[i] = workload_.starts[i]);
        } else if (position.x < arena.low.x || position.x > arena.high.x || position.z < arena.low.z ||
                   position.z > arena.high.z) {
            const Vec3 outward = position - centreOf(arena);
            runners_->head(i, headings_[i] = math::atan2(outward.x, outward.z));
        } else if (tick_ == 0 || (tick_ + i) % 120 == 0) {
            runners_->head(i, headings_[i] = random.between(-math::pi, math::pi));
            if (workload_.turns) turnRates_[i] = random.between(-1, 1);
        } else if (workload_.turns) {
            runners_->head(i, headings_[i] += turnRates_[i] * stepSeconds);
        }
        if (random.below(600) == 0) runners_->jump(i);
    }
    ++tick_;
}

}  // namespace surefoot::bench
