#pragma once

#include <atomic>
#include <cstring>
#include <exception>
#include <memory>
#include <optional>

#include "call.hpp"

// What stands behind a handle, and how a call makes sure that it may use it.

/// Refuses a handle that is null, of another type, or broken.
#define SF_USE(handle) SF_TRY(surefoot::c::requireObject(#handle, handle))
/// The same, and it has the object to itself until the end of the scope. Its callbacks may still read it.
#define SF_CHANGE(handle)                                \
    SF_USE(handle);                                      \
    const surefoot::c::Change handle##Change(*(handle)); \
    SF_TRY(handle##Change.status(#handle))

namespace surefoot::c {

/// Unlikely as the first bytes of anything else.
enum class Tag : uint32_t {
    none = 0,
    executor = 0x5f00c0a1,
    shape,
    world,
    source,
    sink,
    mover,
    stepper,
    motor,
    prediction,
    predictor,
    history,
    server,
    client,
};

/// It comes first in every object, so none may have virtual functions.
struct ObjectHeader {
    static constexpr uint32_t oneLoan = 1 << 16;

    Tag tag;
    bool broken = false;                     ///< An exception left it half changed.
    mutable std::atomic<uint32_t> users{0};  ///< One for each `Pin`, and `oneLoan` for each `Loan`.
};

template <Tag itsTag>
struct Object : ObjectHeader {
    static constexpr Tag ownTag = itsTag;

    Object() : ObjectHeader{itsTag} {}
};

template <class Handle>
sf_status requireOfType(std::string_view name, const Handle* handle) {
    static_assert(!std::is_polymorphic_v<Handle>);
    SF_TRY(requireAligned(name, handle, alignof(Tag)));
    Tag tag{};
    std::memcpy(&tag, static_cast<const void*>(handle), sizeof tag);
    return tag == Handle::ownTag ? ok : refuse(name, "is not an object of this type");
}

template <class Handle>
sf_status requireObject(std::string_view name, const Handle* handle) {
    SF_TRY(requireOfType(name, handle));
    return handle->broken ? fail(SF_BROKEN, name, "was left half changed by a failure, and can only be destroyed") : ok;
}

inline sf_status failAsBusy(std::string_view name) {
    return fail(SF_BUSY, name, "is in use by a call that has not returned");
}

/// Keeps an object, if there is one, from being changed or destroyed by a callback.
class Pin {
public:
    explicit Pin(const ObjectHeader* object) : object_(object) {
        if (object_ != nullptr) object_->users.fetch_add(1, std::memory_order_acquire);
    }
    ~Pin() {
        if (object_ != nullptr) object_->users.fetch_sub(1, std::memory_order_release);
    }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;

private:
    const ObjectHeader* object_;
};

/// Lets a callback change an object that its caller has pinned, but still not destroy it.
class Loan {
public:
    explicit Loan(const ObjectHeader* object) : object_(object) {
        if (object_ != nullptr) object_->users.fetch_add(ObjectHeader::oneLoan - 1, std::memory_order_release);
    }
    ~Loan() {
        if (object_ != nullptr) object_->users.fetch_sub(ObjectHeader::oneLoan - 1, std::memory_order_acquire);
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

private:
    const ObjectHeader* object_;
};

/// Pins an object that nothing else has pinned, and marks it as broken if an exception passes.
class Change {
public:
    explicit Change(ObjectHeader& object)
        : object_(object),
          isAlone_(object.users.fetch_add(1, std::memory_order_acquire) % ObjectHeader::oneLoan == 0) {}
    ~Change() {
        if (isAlone_ && std::uncaught_exceptions() > exceptions_) object_.broken = true;
        object_.users.fetch_sub(1, std::memory_order_release);
    }
    Change(const Change&) = delete;
    Change& operator=(const Change&) = delete;

    [[nodiscard]] sf_status status(std::string_view name) const { return isAlone_ ? ok : failAsBusy(name); }

private:
    ObjectHeader& object_;
    bool isAlone_;
    int exceptions_ = std::uncaught_exceptions();
};

/// The body of each sf_*_create. `make` fills in the new object, or refuses. A failure leaves the result null.
template <class Handle, class Make>
sf_status create(std::string_view name, Handle** result, const Make& make) {
    return guarded([&] {
        SF_TRY(requireAligned(name, static_cast<const void*>(result), alignof(Handle*)));
        *result = nullptr;
        auto object = std::make_unique<Handle>();
        SF_TRY(make(*object));
        *result = object.release();
        return ok;
    });
}

template <class Handle>
sf_status destroy(std::string_view name, Handle* handle) {
    return guarded([&] {
        if (handle == nullptr) return ok;
        SF_TRY(requireOfType(name, handle));
        if (handle->users.load(std::memory_order_acquire) != 0) return failAsBusy(name);
        // It often catches a second destroy, though nothing can promise that.
        *static_cast<volatile Tag*>(&handle->tag) = Tag::none;
        delete handle;
        return ok;
    });
}

/// Moves a successful result into an object.
template <class T>
sf_status keep(Result<T> result, std::optional<T>& kept) {
    SF_TRY(result);
    kept.emplace(*std::move(result));
    return ok;
}

}  // namespace surefoot::c
