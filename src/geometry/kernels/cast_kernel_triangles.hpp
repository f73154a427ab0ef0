// Part of cast_kernel_body.hpp: says which triangles of a pack a cast may touch. Each `enter` puts those from
// `lane` on into an order, by a distance before which they cannot be touched. If it returns false, there are none.

/// Twice the area that two points make with the path, as seen along it.
SUREFOOT_KERNEL Floats areaWithPath(const Points& a, const Points& b) { return a.x * b.y - a.y * b.x; }

/// Shears space so that the ray runs along Z, and asks whether each triangle is around it.
class RayCull {
public:
    using Start = Points;

    SUREFOOT_KERNEL RayCull(const Vec3& direction, double padding) : padding_(splatRounded(padding)) {
        const Vec3 speed = magnitudesOf(direction);
        // The fastest comes last.
        static constexpr std::array<std::array<size_t, 3>, 4> orders{{{1, 2, 0}, {0, 1, 2}, {2, 0, 1}, {2, 0, 1}}};
        const double level = speed.z > speed.x ? speed.z : speed.x;
        axes_ = orders[static_cast<size_t>(level > speed.x) + 2 * static_cast<size_t>(speed.y > level)];
        const Points along = permuted(direction);
        const Floats slowness = splat(1) / along.z;
        shear_ = {along.x * slowness, along.y * slowness, slowness};
    }

    [[nodiscard]] SUREFOOT_KERNEL Start startAt(const Vec3& origin) const { return permuted(origin); }

    SUREFOOT_KERNEL bool enter(const TrianglePack& pack, size_t lane, const Start& start, float reach,
                               LaneOrder& order) const {
        const Points a = sheared(pack.corners[0], lane, start), b = sheared(pack.corners[1], lane, start);
        const Points c = sheared(pack.corners[2], lane, start);
        const Floats first = areaWithPath(a, b), second = areaWithPath(b, c), third = areaWithPath(c, a);
        // Moving each corner by the padding changes no area by more than this.
        const Floats doubt =
            ((abs(a.x) + abs(a.y)) + (abs(b.x) + abs(b.y)) + (abs(c.x) + abs(c.y) + padding_)) * padding_;
        const Floats outside = min(splat(0) - least(first, second, third), greatest(first, second, third));
        const Mask isAside = outside > doubt;
        if (isAll(isAside)) return false;
        const Floats entry = max(least(a.z, b.z, c.z) - padding_, splat(0));
        order.set(lane, bitsOf(entry), either(isAside, entry > min(greatest(a.z, b.z, c.z) + padding_, splat(reach))));
        return true;
    }

private:
    [[nodiscard]] SUREFOOT_KERNEL Points permuted(const Vec3& v) const {
        const Float3 each = toFloats(v);
        return {splat(each[axes_[0]]), splat(each[axes_[1]]), splat(each[axes_[2]])};
    }

    /// Its Z is the distance along the ray.
    [[nodiscard]] SUREFOOT_KERNEL Points sheared(const TrianglePack::Points& points, size_t lane,
                                                 const Start& start) const {
        const Points p =
            Points{load(&points[axes_[0]][lane]), load(&points[axes_[1]][lane]), load(&points[axes_[2]][lane])} - start;
        return {p.x - p.z * shear_.x, p.y - p.z * shear_.y, p.z * shear_.z};
    }

    std::array<size_t, 3> axes_;
    Points shear_;
    Floats padding_;
};

/// Looks for directions that keep a sphere or capsule and a triangle apart, in the frame of the path. Any direction
/// gives a true bound, so rounding in the choice of one can cost time but never a hit.
class SweepCull {
public:
    using Start = Points;

    SUREFOOT_KERNEL SweepCull(const Vec3& direction, const CastCapsule& capsule, double padding)
        : isSphere_(capsule.halfAxis == Vec3{}), radius_(splatRounded(capsule.radius + 2 * padding)) {
        const PathFrame frame = PathFrame::along(direction);
        x_ = splatPoint(frame.x);
        y_ = splatPoint(frame.y);
        z_ = splatPoint(frame.z);
        halfAxis_ = splatPoint(frame.into(capsule.halfAxis));
        halfSize_ = {abs(halfAxis_.x) + radius_, abs(halfAxis_.y) + radius_, abs(halfAxis_.z) + radius_};
    }

    [[nodiscard]] SUREFOOT_KERNEL static Start startAt(const Vec3& origin) { return splatPoint(origin); }

    SUREFOOT_KERNEL bool enter(const TrianglePack& pack, size_t lane, const Start& start, float reach,
                               LaneOrder& order) const {
        const Points a = turned(pointsOf(pack.corners[0], lane) - start);
        const Points b = turned(pointsOf(pack.corners[1], lane) - start);
        const Points c = turned(pointsOf(pack.corners[2], lane) - start);
        Span span{max(least(a.z, b.z, c.z) - halfSize_.z, splat(0)),
                  min(greatest(a.z, b.z, c.z) + halfSize_.z, splat(reach))};
        const Floats besideX = max(least(a.x, b.x, c.x), splat(0) - greatest(a.x, b.x, c.x)) - halfSize_.x;
        const Floats besideY = max(least(a.y, b.y, c.y), splat(0) - greatest(a.y, b.y, c.y)) - halfSize_.y;
        const Mask isApart = greatest(besideX, besideY, span.entry - span.exit) > splat(0);
        if (isAll(isApart)) return false;

        const Points outward = turned(pointsOf(pack.normal, lane));
        const Points normal = forwards(outward);
        narrow(span, normal, splat(1), a, b, c);
        if (isAll(either(isApart, span.entry > span.exit))) return false;

        // If the shape meets the plane outside the triangle, it is most likely to touch the edge on that side.
        const Points lead = halfAxis_ * timesSignOf(splat(1), dot(normal, halfAxis_));
        const Points touch = normal * radius_ + lead;
        const Floats insideAb = timesSignOf(areaWithPath(a - touch, b - touch), outward.z);
        const Floats insideBc = timesSignOf(areaWithPath(b - touch, c - touch), outward.z);
        const Floats insideCa = timesSignOf(areaWithPath(c - touch, a - touch), outward.z);
        const Mask isBc = insideBc < insideAb, isCa = insideCa < min(insideAb, insideBc);
        const Points from = choose(isCa, c, choose(isBc, b, a));
        const Points edge = scaledToAboutOne(choose(isCa, a, choose(isBc, c, b)) - from);
        narrow(span, towardsLine(from - lead, edge), a, b, c);
        if (!isSphere_) narrow(span, forwards(cross(edge, halfAxis_)), a, b, c);
        order.set(lane, bitsOf(span.entry), either(isApart, span.entry > span.exit));
        return true;
    }

private:
    /// The part of the path in which a touch is still possible.
    struct Span {
        Floats entry, exit;
    };

    SUREFOOT_KERNEL static Points pointsOf(const TrianglePack::Points& points, size_t lane) {
        return {load(&points[0][lane]), load(&points[1][lane]), load(&points[2][lane])};
    }
    SUREFOOT_KERNEL static Points choose(Mask mask, const Points& yes, const Points& no) {
        return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
    }
    SUREFOOT_KERNEL static Points cross(const Points& a, const Points& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, areaWithPath(a, b)};
    }
    SUREFOOT_KERNEL static Points forwards(const Points& v) {
        return {timesSignOf(v.x, v.z), timesSignOf(v.y, v.z), abs(v.z)};
    }
    /// So that no product of its members overflows.
    SUREFOOT_KERNEL static Points scaledToAboutOne(const Points& v) {
        return v * (splat(1) / (abs(v.x) + abs(v.y) + (abs(v.z) + splat(1e-18F))));
    }
    [[nodiscard]] SUREFOOT_KERNEL Points turned(const Points& p) const { return {dot(p, x_), dot(p, y_), dot(p, z_)}; }

    /// From a ball on the path to where it first touches a line, or comes nearest to it. Of any length.
    [[nodiscard]] SUREFOOT_KERNEL Points towardsLine(const Points& from, const Points& along) const {
        const Floats across = along.x * along.x + along.y * along.y, aside = areaWithPath(from, along);
        const Floats room = max(radius_ * radius_ * across - aside * aside, splat(0));
        const Floats ahead = sqrt(room / max(across + along.z * along.z, splat(1e-18F)));
        const Floats back = ahead * along.z;
        return {aside * along.y - back * along.x, splat(0) - aside * along.x - back * along.y, ahead * across};
    }

    /// Keeps the part of `span` in which the shape and the triangle overlap as seen on `axis`, whose Z is not negative.
    SUREFOOT_KERNEL void narrow(Span& span, const Points& axis, Floats axisLength, const Points& a, const Points& b,
                                const Points& c) const {
        const Floats atA = dot(axis, a), atB = dot(axis, b), atC = dot(axis, c);
        const Floats extent = radius_ * axisLength + abs(dot(axis, halfAxis_));
        const Floats slowness = splat(1) / max(axis.z, splat(1e-30F));
        span.entry = max((least(atA, atB, atC) - extent) * slowness, span.entry);
        span.exit = min((greatest(atA, atB, atC) + extent) * slowness, span.exit);
    }
    SUREFOOT_KERNEL void narrow(Span& span, const Points& axis, const Points& a, const Points& b,
                                const Points& c) const {
        // The square of a tiny axis would be rounded to nothing.
        narrow(span, axis, sqrt(dot(axis, axis) + splat(1e-20F)), a, b, c);
    }

    bool isSphere_;
    Floats radius_;
    Points x_, y_, z_, halfAxis_, halfSize_;
};
