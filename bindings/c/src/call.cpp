#include "call.hpp"

#include <array>
#include <new>
#include <stdexcept>

#include "base/checks.hpp"

namespace surefoot::c {
namespace {

/// Plain bytes, since a thread-local object with a destructor would keep the library from being unloaded.
struct LastError {
    sf_status status;
    std::array<char, 128> field;
    std::array<char, 512> text;
};
thread_local LastError lastError;

/// Fills a buffer, and ends it with "..." if there is more than fits.
class TextCursor {
public:
    explicit TextCursor(std::span<char> buffer) : buffer_(buffer) { buffer_[0] = 0; }

    void add(char letter) {
        if (length_ + 1 == buffer_.size()) {
            std::ranges::fill(buffer_.subspan(length_ - 3, 3), '.');
            return;
        }
        buffer_[length_++] = letter;
        buffer_[length_] = 0;
    }
    void add(std::string_view text) {
        for (const char letter : text) add(letter);
    }

private:
    std::span<char> buffer_;
    size_t length_ = 0;
};

}  // namespace

sf_status fail(sf_status status, std::string_view field, std::string_view message) noexcept {
    LastError& last = lastError;
    last.status = status;
    TextCursor name(last.field), text(last.text);
    for (const char letter : field) {
        const bool isCapital = letter >= 'A' && letter <= 'Z';
        if (isCapital) name.add('_');
        name.add(isCapital ? static_cast<char>(letter - 'A' + 'a') : letter);
    }
    text.add(last.field.data());
    text.add(field.empty() ? "" : ": ");
    text.add(message);
    return status;
}

sf_status lastFailure() noexcept { return lastError.status; }

sf_status refuseValue(std::string_view field, std::string_view rule, double value) {
    return statusOf(Status(outOfRange(field, rule, value)));
}

sf_status failByException() noexcept {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return fail(SF_OUT_OF_MEMORY, "", "there is not enough memory");
    } catch (const std::length_error&) {
        return fail(SF_OUT_OF_MEMORY, "", "there is not enough memory");
    } catch (const std::exception& exception) {
        return fail(SF_EXCEPTION, "", exception.what());
    } catch (...) {
        return fail(SF_EXCEPTION, "", "a callback threw an exception");
    }
}

void rethrowLastFailure() {
    if (lastError.status == SF_OUT_OF_MEMORY) throw std::bad_alloc();
    throw std::runtime_error(lastError.text.data());
}

std::string elementName(std::string_view array, size_t index) {
    return std::string(array).append("[").append(std::to_string(index)).append("]");
}

sf_status refusePointer(std::string_view name, const void* pointer, size_t alignment) {
    if (pointer == nullptr) return refuse(name, "is null");
    return refuse(name, "must be aligned to " + std::to_string(alignment) + " bytes");
}

sf_status finishList(size_t length, uint32_t capacity, uint32_t* count) {
    *count = static_cast<uint32_t>(std::min<size_t>(length, UINT32_MAX));
    if (length <= capacity) return ok;
    return fail(SF_BUFFER_TOO_SMALL, "capacity",
                "is " + std::to_string(capacity) + ", but " + std::to_string(length) + " are needed");
}

}  // namespace surefoot::c

uint32_t sf_abi_version() { return SF_ABI_VERSION; }
const char* sf_version() { return SUREFOOT_VERSION; }
const char* sf_last_error() { return surefoot::c::lastError.text.data(); }
const char* sf_last_error_field() { return surefoot::c::lastError.field.data(); }
