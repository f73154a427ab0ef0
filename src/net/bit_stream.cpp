#include "net/bit_stream.hpp"

namespace surefoot::detail {

[[gnu::noinline]] void BitWriter::grow() { bytes_.resize(2 * bytes_.size() + 32); }

[[gnu::noinline]] void BitWriter::writeLargeNumber(uint64_t value, uint32_t order) {
    const uint64_t raised = value + (uint64_t{1} << order);
    const uint32_t rest = static_cast<uint32_t>(std::bit_width(raised | 1)) - 1;
    write(0, rest - order);
    write((raised - (uint64_t{1} << rest)) << 1 | 1, rest + 1);
}

}  // namespace surefoot::detail
