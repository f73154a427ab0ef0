// Part of cast_kernel_body.hpp: follows a path through trees, clusters and packs.

/// The corners of a moving box that lead and trail, at the start of its path.
struct BoxStart {
    Points front, back;
};

/// Finds where a box that moves along a direction enters and leaves others.
class BoxTest {
public:
    SUREFOOT_KERNEL explicit BoxTest(const Vec3& direction)
        : signs_(splatPoint(direction)),
          first_{sideOf(direction.x, 0), sideOf(direction.y, 1), sideOf(direction.z, 2)},
          last_{otherSideOf(first_[0], 0), otherSideOf(first_[1], 1), otherSideOf(first_[2], 2)} {
        const Points slowness{slownessOf(signs_.x), slownessOf(signs_.y), slownessOf(signs_.z)};
        // The difference outweighs the rounding of the direction and of each step of `entries`.
        early_ = slowness * splat(1 - 0x1p-21F);
        late_ = slowness * splat(1 + 0x1p-21F);
    }

    /// From the centre of a box to its leading corner.
    [[nodiscard]] SUREFOOT_KERNEL Points leadOf(const Vec3& halfSize, double padding) const {
        return forwards(splatPoint(halfSize + Vec3{padding, padding, padding}));
    }

    /// The boxes of a tree have no origin of their own, so the start is rounded by more the further out it is.
    [[nodiscard]] SUREFOOT_KERNEL BoxStart startInTree(const Vec3& origin, const Points& lead) const {
        const Points centre = splatPoint(origin);
        const Points wider = lead + forwards({abs(centre.x), abs(centre.y), abs(centre.z)}) * splat(0x1p-22F);
        return {centre + wider, centre - wider};
    }

    /// The boxes that it touches, by where it enters them.
    [[nodiscard]] SUREFOOT_KERNEL LaneOrder entries(const BoxPack& boxes, const BoxStart& start) const {
        LaneOrder order;
        for (size_t lane = 0; lane < packSize; lane += width) {
            const Points in = (sidesOf(boxes, first_, lane) - start.front) * early_;
            const Points out = (sidesOf(boxes, last_, lane) - start.back) * late_;
            // Integers are quicker to compare, and only which of two negative floats is the greater comes out wrong.
            const Ints entry = greater(greater(bitsOf(in.x), bitsOf(in.y)), greater(bitsOf(in.z), splatInt(0)));
            order.set(lane, entry, isAbove(entry, lesser(lesser(bitsOf(out.x), bitsOf(out.y)), bitsOf(out.z))));
        }
        return order;
    }

private:
    using Sides = std::array<size_t, 3>;  ///< Offsets in a `BoxPack`, in bytes.

    [[nodiscard]] SUREFOOT_KERNEL Points forwards(const Points& sizes) const {
        return {timesSignOf(sizes.x, signs_.x), timesSignOf(sizes.y, signs_.y), timesSignOf(sizes.z, signs_.z)};
    }
    SUREFOOT_KERNEL static size_t otherSideOf(size_t side, size_t axis) {
        return offsetof(BoxPack, high) + 2 * axis * sizeof(Lanes) - side;
    }
    SUREFOOT_KERNEL static size_t sideOf(double speed, size_t axis) {
        return static_cast<size_t>(std::signbit(speed)) * offsetof(BoxPack, high) + axis * sizeof(Lanes);
    }
    /// Huge, not infinite, for a speed of 0.
    SUREFOOT_KERNEL static Floats slownessOf(Floats speed) {
        return timesSignOf(splat(1) / max(abs(speed), splat(1e-19F)), speed);
    }
    SUREFOOT_KERNEL static Points sidesOf(const BoxPack& boxes, const Sides& sides, size_t lane) {
        const char* bytes = reinterpret_cast<const char*>(&boxes) + lane * sizeof(float);
        return {load(reinterpret_cast<const float*>(bytes + sides[0])),
                load(reinterpret_cast<const float*>(bytes + sides[1])),
                load(reinterpret_cast<const float*>(bytes + sides[2]))};
    }

    Points signs_, early_, late_;
    Sides first_, last_;
};

/// Calls `search.visit` for each item on the path. That may shorten `search.reach`.
template <class Search>
SUREFOOT_KERNEL void walkTree(const Bvh::Node* nodes, const BoxTest& boxes, const BoxStart& start, Search& search) {
    /// A node that has children left to visit.
    struct Pending {
        LaneOrder order;
        const Bvh::Node* node;
        int32_t key;
    };
    std::array<Pending, Bvh::greatestDepth> stack;
    Pending* top = stack.data();
    const Bvh::Node* node = nodes;
    LaneOrder order = boxes.entries(node->boxes, start);
    int32_t key = order.first();
    for (;;) {
        while (!search.reach.holds(key)) {
            if (top == stack.data()) return;
            --top;
            order = top->order;
            node = top->node;
            key = top->key;
        }
        const uint32_t child = node->children[LaneOrder::laneOf(key)];
        key = order.after(key);
        *top = {order, node, key};
        if ((child & Bvh::itemFlag) != 0) {
            search.visit(child & ~Bvh::itemFlag);
            order = top->order;
            continue;
        }
        top += search.reach.holds(key) ? 1 : 0;
        node = nodes + child;
        order = boxes.entries(node->boxes, start);
        key = order.first();
    }
}

struct SurfaceSearch {
    const Surface* const* surfaces;
    CastKernels::VisitSurface visitSurface;
    Reach reach;

    SUREFOOT_KERNEL void visit(uint32_t item) {
        // A cast reads fields from all over the first four cache lines of a surface.
        for (size_t line = 0; line < 4; ++line) prefetchLine(reinterpret_cast<const char*>(surfaces[item]) + 64 * line);
        reach = Reach(visitSurface(*surfaces[item]));
    }
};

/// A path from where it comes near a mesh, so that floats are as exact for a cast from afar as for any other.
struct NearPath {
    Vec3 origin;
    double skipped = 0;
    double padding = 0;  ///< In metres: the slack, and 32 times the rounding of the largest coordinate in the search.

    SUREFOOT_KERNEL NearPath(const PackedMesh& mesh, const CastPath& path) : origin(path.origin) {
        const Bounds& bounds = mesh.bounds();
        double farthest = farthestOf(bounds, path.halfSize);
        if (farthest > 4096) [[unlikely]] {
            const double size = length(bounds.high - bounds.low + path.halfSize) + path.slack;
            skipped = std::max(0.0, surefoot::dot(centreOf(bounds) - origin, path.direction) - size);
            origin += path.direction * skipped;
            farthest = farthestOf(bounds, path.halfSize);
        }
        padding = path.slack + 0x1p-19 * farthest;
    }

private:
    [[nodiscard]] SUREFOOT_KERNEL double farthestOf(const Bounds& bounds, const Vec3& halfSize) const {
        const Vec3 each = componentMax(bounds.high - origin, origin - bounds.low) + halfSize;
        return std::max(std::max(each.x, each.y), each.z);
    }
};

/// Visits the triangles that `Cull` lets through, of the packs whose boxes are on a path.
template <class Cull>
class MeshSearch {
public:
    SUREFOOT_KERNEL MeshSearch(const PackedMesh& mesh, const CastPath& path, const NearPath& nearby, const Cull& cull,
                               CastKernels::VisitTriangle visitTriangle)
        : reach(path.reach - nearby.skipped),
          mesh_(mesh),
          clusters_(mesh.clusters().data()),
          path_(path),
          nearby_(nearby),
          cull_(cull),
          visitTriangle_(visitTriangle),
          boxes_(path.direction),
          lead_(boxes_.leadOf(path.halfSize, nearby.padding)) {}

    SUREFOOT_KERNEL void run() {
        if (mesh_.tree().nodes().empty()) return visit(0);
        const BoxStart start = boxes_.startInTree(nearby_.origin, lead_);
        walkTree(mesh_.tree().nodes().data(), boxes_, start, *this);
    }

    SUREFOOT_KERNEL void visit(uint32_t item) {
        const Cluster& cluster = clusters_[item];
        const Vec3 origin = nearby_.origin - cluster.origin;
        const Points centre = splatPoint(origin);
        const LaneOrder packs = boxes_.entries(cluster.boxes, {centre + lead_, centre - lead_});
        int32_t key = packs.first();
        if (!reach.holds(key)) return;
        const typename Cull::Start start = cull_.startAt(origin);
        do {
            const uint32_t pack = LaneOrder::laneOf(key);
            key = packs.after(key);
            // The next pack, or else this one: a choice is quicker than a branch.
            prefetch(cluster.packs[reach.holds(key) ? LaneOrder::laneOf(key) : pack]);
            visitPack(cluster, pack, start);
        } while (reach.holds(key));
    }

    Reach reach;

private:
    SUREFOOT_KERNEL void visitPack(const Cluster& cluster, uint32_t pack, const typename Cull::Start& start) {
        const std::array<uint32_t, packSize>& indices = mesh_.sourceIndices(cluster.firstPack + pack);
        if (path_.source != nullptr) {
            // A pack's triangles are in rising order, and mostly in one or two runs.
            for (const uint32_t index : {indices.front(), indices.back()})
                prefetchLine(&path_.source->indices[size_t{3} * index]);
        }
        LaneOrder triangles;
        bool isOpen = false;
        for (size_t lane = 0; lane < packSize; lane += width) {
            triangles.close(lane);
            isOpen |= cull_.enter(cluster.packs[pack], lane, start, reach.distance, triangles);
        }
        if (!isOpen) return;
        for (int32_t key = triangles.first(); reach.holds(key);) {
            const uint32_t lane = LaneOrder::laneOf(key);
            key = triangles.after(key);
            // Unused lanes repeat the first.
            if (lane == 0 || indices[lane] != indices[0])
                reach = Reach(visitTriangle_(indices[lane]) - nearby_.skipped);
        }
    }

    const PackedMesh& mesh_;
    const Cluster* clusters_;
    const CastPath& path_;
    const NearPath& nearby_;
    const Cull& cull_;
    CastKernels::VisitTriangle visitTriangle_;
    BoxTest boxes_;
    Points lead_;
};
