#pragma once

#include <algorithm>
#include <array>

#include "mover/motor/tolerances.hpp"
#include "surefoot/mover/state.hpp"

namespace surefoot::detail {

inline constexpr size_t mostContacts = 8, mostImpulses = 24;

/// Keeps the contacts of one half of a step while the scratch serves the other.
struct KeptContacts {
    std::array<MoverContact, mostContacts> contacts;

    void keep(MoverReport& report) {
        report.contacts = {contacts.begin(), std::ranges::copy(report.contacts, contacts.begin()).out};
    }
};

/// Adds to `report` what happened in the other half of its step, but for the contacts and impulses.
inline void addHappenings(MoverReport& report, const MoverReport& other) {
    report.jumped = report.jumped || other.jumped;
    report.landed = report.landed || other.landed;
    report.leftGround = report.leftGround || other.leftGround;
    report.hitCeiling = report.hitCeiling || other.hitCeiling;
    report.crushed = report.crushed || other.crushed;
    report.budgetExhausted = report.budgetExhausted || other.budgetExhausted;
    report.modeChanged = report.modeChanged || other.modeChanged;
    report.skipped = report.skipped || other.skipped;
    report.wantedVelocity += other.wantedVelocity;
    report.slides += other.slides;
    report.stepUps += other.stepUps;
    report.stepRise += other.stepRise;
    report.landingSpeed = std::max(report.landingSpeed, other.landingSpeed);
    report.groundTurn += other.groundTurn;
    if (report.crushedBy == SurfaceId::none) report.crushedBy = other.crushedBy;
}

inline bool isSameContact(const MoverContact& contact, SurfaceId surface, const Vec3& normal) {
    return contact.surface == surface && dot(contact.normal, normal) > tolerance::sameNormalCos;
}

/// Adds those of `more` that are not among the first `count` of `contacts`, while there is room. Returns the new count.
inline size_t appendContacts(std::span<MoverContact> contacts, size_t count, std::span<const MoverContact> more) {
    for (const MoverContact& contact : more) {
        const auto isSame = [&](const MoverContact& known) {
            return isSameContact(known, contact.surface, contact.normal);
        };
        if (count < contacts.size() && std::ranges::none_of(contacts.first(count), isSame)) contacts[count++] = contact;
    }
    return count;
}

/// Whether a half has something to tell. Such a one cannot be skipped, even if it leaves the state as it was.
inline bool isEventful(const MoverReport& report) {
    return report.crushed || report.hitCeiling || report.jumped || report.landed || report.leftGround ||
           report.skipped || report.budgetExhausted || report.slides > 0 || report.stepUps > 0 ||
           report.wantedVelocity != Vec3{} || !report.contacts.empty() || !report.impulses.empty();
}

}  // namespace surefoot::detail
