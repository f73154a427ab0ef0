#include "audit/point_grid.hpp"

#include <algorithm>
#include <numeric>

namespace surefoot::audit {

Groups::Groups(size_t count) : leaders_(count) { std::iota(leaders_.begin(), leaders_.end(), 0U); }

uint32_t Groups::leaderOf(uint32_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
}

void Groups::join(uint32_t a, uint32_t b) {
    a = leaderOf(a);
    b = leaderOf(b);
    leaders_[std::max(a, b)] = std::min(a, b);
}

void Groups::joinNear(std::span<const Vec3> points, double reach, FunctionRef<bool(uint32_t, double rise)> belong) {
    PointGrid grid(reach);
    for (uint32_t i = 0; i < points.size(); ++i) grid.add(points[i], i);
    for (uint32_t i = 0; i < points.size(); ++i) {
        grid.forEachAround(points[i], [&](uint32_t other) {
            const Vec3 apart = points[other] - points[i];
            if (length({apart.x, 0, apart.z}) <= reach && belong(i, apart.y)) join(i, other);
        });
    }
}

std::vector<std::vector<uint32_t>> Groups::list() {
    std::vector<std::vector<uint32_t>> groups;
    std::vector<size_t> groupOfLeader(leaders_.size());
    for (uint32_t member = 0; member < leaders_.size(); ++member) {
        const uint32_t leader = leaderOf(member);
        if (leader == member) {
            groupOfLeader[leader] = groups.size();
            groups.emplace_back();
        }
        groups[groupOfLeader[leader]].push_back(member);
    }
    return groups;
}

}  // namespace surefoot::audit
