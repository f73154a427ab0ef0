#include "surefoot/scene/schedule.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "base/scoped_flag.hpp"
#include "scene/store.hpp"

namespace surefoot {

SystemId Schedule::add(int priority, System system) {
    waiting_.push_back({SystemId{++lastId_}, priority, std::move(system)});
    return waiting_.back().id;
}

bool Schedule::remove(SystemId id) {
    if (id == SystemId::none) return false;
    for (std::vector<Entry>* entries : {&entries_, &waiting_}) {
        const auto found = std::ranges::find(*entries, id, &Entry::id);
        if (found == entries->end()) continue;
        // It may be the one that is running, so it is only marked for now.
        found->id = SystemId::none;
        if (!running_) settle();
        return true;
    }
    return false;
}

void Schedule::settle() {
    for (Entry& entry : waiting_) {
        const auto place = std::ranges::upper_bound(entries_, entry.priority, {}, &Entry::priority);
        entries_.insert(place, std::move(entry));
    }
    waiting_.clear();
    std::erase_if(entries_, [](const Entry& entry) { return entry.id == SystemId::none; });
}

Status Schedule::run(const Step& step) {
    if (running_) return Error{"", "a step cannot be started from within a step"};
    SUREFOOT_TRY(requirePositive("dt", step.dt));
    settle();
    const ScopedFlag running(running_);
    const StandardFloatMode floatMode;
    for (const Entry& entry : entries_) {
        if (entry.id == SystemId::none || !entry.system) continue;
        entry.system(step);
        detail::storeOf(step.scene).refreshFrames();
    }
    return {};
}

}  // namespace surefoot
