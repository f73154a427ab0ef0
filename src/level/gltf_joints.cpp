#include "level/gltf_joints.hpp"

#include <algorithm>
#include <bit>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::level {
namespace {

struct JointRange {
    double low = -infinity, high = infinity;

    [[nodiscard]] bool locked() const { return std::abs(low) <= 1e-6 && std::abs(high) <= 1e-6; }
    [[nodiscard]] bool free() const { return low == -infinity && high == infinity; }
    void narrow(const JointRange& other) { *this = {std::max(low, other.low), std::min(high, other.high)}; }
};

/// The ranges of moving, or of turning, by the set of axes that each is measured across: bit 0 is X.
struct JointFreedom {
    static constexpr unsigned allAxes = 7;
    std::array<JointRange, allAxes + 1> ranges;

    void limit(unsigned axes, const JointRange& range) {
        if (std::has_single_bit(axes)) return ranges[axes].narrow(range);
        if (range.high > 1e-6) return ranges[axes].narrow({range.low > 0 ? range.low : -infinity, range.high});
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((axes & axis) != 0) ranges[axis].narrow({0, 0});
        }
    }
    [[nodiscard]] unsigned unlocked() const {
        return (ranges[1].locked() ? 0U : 1U) | (ranges[2].locked() ? 0U : 2U) | (ranges[4].locked() ? 0U : 4U);
    }
    /// Whether it has no limit but locks, and those across `first` and `second`.
    [[nodiscard]] bool limitsOnly(unsigned first = 0, unsigned second = 0) const {
        for (unsigned axes = 1; axes <= allAxes; ++axes) {
            if (axes != first && axes != second && !ranges[axes].free() && !ranges[axes].locked()) return false;
        }
        return true;
    }
};

class JointReader {
public:
    JointReader(bool reversed, const std::string& name, LevelBuilder& builder)
        : sign_(reversed ? -1 : 1), name_(name), builder_(builder) {}

    std::optional<JointDef> read(const GltfField& description) {
        const GltfField limits = description["limits"], drives = description["drives"];
        description.require(builder_.spendBytes(limits.size() + drives.size(), 256));
        for (size_t i = 0; i < limits.size(); ++i) readLimit(limits.item(i));
        if (!chooseType() || !Joint::make(def_)) {
            builder_.note("a joint that is not fixed, a hinge, a slider, a ball joint, a rope or a spring is left out",
                          name_);
            return std::nullopt;
        }
        if (stiffness_ && def_.type != JointType::spring) builder_.note("a joint's soft limits are made hard", name_);
        for (size_t i = 0; i < drives.size(); ++i) readDrive(drives.item(i));
        return def_;
    }

private:
    static unsigned axisBit(const GltfField& axis) {
        if (axis.whole() > 2) axis.refuse("must be 0, 1 or 2");
        return 1U << axis.whole();
    }

    static unsigned axisBits(const GltfField& axes) {
        if (axes.size() > 3) axes.refuse("must have at most 3 entries");
        unsigned bits = 0;
        for (size_t i = 0; i < axes.size(); ++i) bits |= axisBit(axes.item(i));
        return bits;
    }

    void readLimit(const GltfField& limit) {
        const JointRange range{limit["min"].number(-infinity), limit["max"].number(infinity)};
        if (range.low > range.high) limit["min"].refuse("must not be greater than max");
        const double scale = builder_.options().scale;
        if (const unsigned axes = axisBits(limit["linearAxes"]))
            moving_.limit(axes, {range.low * scale, range.high * scale});
        // Half a turn each way is no limit.
        const JointRange angles{range.low > -math::pi ? range.low : -infinity,
                                range.high < math::pi ? range.high : infinity};
        if (const unsigned axes = axisBits(limit["angularAxes"])) turning_.limit(axes, angles);
        if (limit["stiffness"].number(-1) < 0) return;
        stiffness_ = limit["stiffness"].number();
        damping_ = limit["damping"].number(0);
    }

    void takeAxis(JointType type, unsigned axis, const JointRange& range) {
        def_.type = type;
        axis_ = axis;
        def_.axis = {axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0, axis == 4 ? 1.0 : 0.0};
        def_.lowerLimit = sign_ > 0 ? range.low : -range.high;
        def_.upperLimit = sign_ > 0 ? range.high : -range.low;
    }

    bool chooseType() {
        constexpr unsigned all = JointFreedom::allAxes;
        const unsigned moves = moving_.unlocked(), turns = turning_.unlocked();
        if (moves == 0 && turns == 0) return true;
        if (moves == 0 && std::has_single_bit(turns)) {
            takeAxis(JointType::hinge, turns, turning_.ranges[turns]);
            return turning_.limitsOnly(turns, all ^ turns);
        }
        if (turns == 0 && std::has_single_bit(moves)) {
            takeAxis(JointType::slider, moves, moving_.ranges[moves]);
            return moving_.limitsOnly(moves, all ^ moves);
        }
        if (moves == 0 && turns == all) return chooseBallJoint();
        if (moves != all || turns != all || !moving_.limitsOnly(all) || !turning_.limitsOnly()) return false;
        const JointRange& distance = moving_.ranges[all];
        def_.length = distance.high;
        def_.type = stiffness_ && distance.low == distance.high ? JointType::spring : JointType::rope;
        if (def_.type == JointType::rope) return distance.low <= 0;
        def_.stiffness = *stiffness_;
        def_.damping = damping_;
        return true;
    }

    bool chooseBallJoint() {
        for (const unsigned axis : {2U, 1U, 4U}) {
            const unsigned across = JointFreedom::allAxes ^ axis;
            if (!turning_.limitsOnly(axis, across)) continue;
            takeAxis(JointType::spherical, axis, turning_.ranges[axis]);
            def_.swingLimit = turning_.ranges[across].high;
            return turning_.ranges[across].low <= 0;
        }
        return false;
    }

    /// A drive is a spring and a damper, and a motor holds a speed, so only a drive towards a speed is like one.
    void readDrive(const GltfField& drive) {
        const bool turns = drive["type"].text() == "angular";
        const double unit = turns ? 1 : builder_.options().scale, force = drive["maxForce"].number(-1);
        JointDef driven = def_;
        driven.motor = {.speed = sign_ * unit * drive["velocityTarget"].number(0)};
        if (force >= 0) driven.motor->maxForce = force;
        const bool fits =
            def_.type == (turns ? JointType::hinge : JointType::slider) && axisBit(drive["axis"]) == axis_;
        if (fits && !def_.motor && driven.motor->speed != 0 && drive["damping"].number(0) > 0 &&
            drive["stiffness"].number(0) == 0 && Joint::make(driven)) {
            def_ = driven;
        } else {
            builder_.note("a joint's drive is left out, as it is not a steady speed of a hinge or slider", name_);
        }
    }

    double sign_;
    const std::string& name_;
    LevelBuilder& builder_;
    JointFreedom moving_, turning_;
    std::optional<double> stiffness_;
    double damping_ = 0;
    unsigned axis_ = 0;
    JointDef def_;
};

}  // namespace

std::optional<JointDef> readJoint(const GltfField& description, bool reversed, const std::string& name,
                                  LevelBuilder& builder) {
    return JointReader(reversed, name, builder).read(description);
}

}  // namespace surefoot::level
