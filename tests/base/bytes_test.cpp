#include "surefoot/base/bytes.hpp"

#include <gmock/gmock.h>

namespace surefoot {
namespace {

TEST(Bytes, ReadBackAsWrittenAndFailWhenCutAnywhere) {
    std::vector<std::byte> buffer;
    ByteWriter writer(buffer);
    writer.write(0.1);
    for (const uint64_t number : {uint64_t{127}, uint64_t{128}, UINT64_MAX}) writer.writeVarint(number);
    writer.writeText("hero");
    writer.writeList(std::vector<int16_t>{-1, 2});
    ASSERT_EQ(buffer.size(), 8U + 1 + 2 + 10 + 5 + 5);

    for (size_t size = 0; size <= buffer.size(); ++size) {
        ByteReader reader({buffer.data(), size});
        std::vector<int16_t> list;
        const bool same = reader.read<double>() == 0.1 && reader.readVarint() == 127 && reader.readVarint() == 128 &&
                          reader.readVarint() == UINT64_MAX && reader.readText() == "hero";
        reader.readList(list);
        EXPECT_EQ(reader.finished(), size == buffer.size());
        EXPECT_EQ((same && list == std::vector<int16_t>{-1, 2}), size == buffer.size());
    }
}

TEST(Bytes, RefuseWhatNoWriterMakes) {
    const std::vector<std::byte> ones(11, std::byte{0xff});
    ByteReader endless(ones), notABool(ones);
    EXPECT_EQ(endless.readVarint(), 0U);
    EXPECT_FALSE(notABool.read<bool>());
    EXPECT_FALSE(endless.ok() || notABool.ok());
}

}  // namespace
}  // namespace surefoot
