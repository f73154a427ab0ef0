#include "replay/block_file.hpp"

#include <zstd.h>

#include <cstring>

#include "base/checks.hpp"
#include "surefoot/base/bytes.hpp"
#include "surefoot/base/hash.hpp"

namespace surefoot::replay {
namespace {

struct BlockHead {
    uint64_t kind = 0, step = 0, plainSize = 0, packedSize = 0, packedHash = 0, headHash = 0;
};

constexpr size_t preambleSize = recordingSignature.size() + sizeof recordingVersion;

template <class Plain>
std::string_view bytesOf(const Plain& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

uint64_t hashOf(std::string_view bytes, uint64_t seed = 0) { return hashBytes(std::as_bytes(std::span(bytes)), seed); }

uint64_t hashOfHead(const BlockHead& head, uint64_t chain) {
    return hashOf(bytesOf(head).substr(0, offsetof(BlockHead, headHash)), chain);
}

Status checkPreamble(std::string_view bytes) {
    if (bytes.empty()) return Error{"", "is empty, where a recording was expected"};
    if (!bytes.starts_with(recordingSignature.substr(0, bytes.size()))) {
        if (bytes.substr(0, 12).find("SFREC") != bytes.npos) return damaged("it has been converted as if it were text");
        return Error{"", "is not a Surefoot recording"};
    }
    if (bytes.size() < preambleSize) return damaged("it ends before its scene");
    uint32_t version = 0;
    std::memcpy(&version, bytes.data() + recordingSignature.size(), sizeof version);
    if (version == recordingVersion) return {};
    return Error{"", "is a recording of version " + std::to_string(version) + ", and this release reads only version " +
                         std::to_string(recordingVersion) + "; it is from a later release, or damaged"};
}

}  // namespace

Error damaged(std::string_view how) { return {"", "the recording is damaged: " + std::string(how)}; }

Error tooLargeOnceUnpacked(size_t maxBytes) {
    return {"", "is larger than the limit of " + std::to_string(maxBytes) + " bytes once decompressed"};
}

Result<BlockWriter> BlockWriter::create(const std::string& path, OutputFile::IfStopped ifStopped) {
    Result<OutputFile> file = OutputFile::create(path, ifStopped);
    SUREFOOT_TRY(file);
    const std::string preamble = std::string(recordingSignature).append(bytesOf(recordingVersion));
    SUREFOOT_TRY(file->write(preamble));
    return BlockWriter(std::move(*file), hashOf(preamble));
}

Status BlockWriter::write(BlockKind kind, uint64_t step, std::string_view plain) {
    std::string packed(ZSTD_compressBound(plain.size()), '\0');
    const size_t size = ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1);
    if (ZSTD_isError(size)) return Error{"", std::string("cannot compress a recording: ") + ZSTD_getErrorName(size)};
    packed.resize(size);
    BlockHead head{static_cast<uint64_t>(kind), step, plain.size(), packed.size(), hashOf(packed)};
    chain_ = head.headHash = hashOfHead(head, chain_);
    SUREFOOT_TRY(file_.write(bytesOf(head)));
    SUREFOOT_TRY(file_.write(packed));
    size_ += sizeof head + packed.size();
    return file_.flush();
}

Result<std::vector<Block>> splitBlocks(std::string_view bytes) {
    SUREFOOT_TRY(checkPreamble(bytes));
    uint64_t chain = hashOf(bytes.substr(0, preambleSize));
    std::vector<Block> blocks;
    for (size_t at = preambleSize; at < bytes.size();) {
        if (!blocks.empty() && blocks.back().kind == BlockKind::end) return damaged("more bytes follow its end");
        BlockHead head;
        if (bytes.size() - at < sizeof head) break;
        std::memcpy(&head, bytes.data() + at, sizeof head);
        const Error mismatch = damaged("the block at byte " + std::to_string(at) + " fails its checksum");
        if (head.headHash != hashOfHead(head, chain)) return mismatch;
        const std::string_view packed = bytes.substr(at + sizeof head, head.packedSize);
        if (packed.size() < head.packedSize) break;
        if (hashOf(packed) != head.packedHash) return mismatch;
        blocks.push_back({static_cast<BlockKind>(head.kind), head.step, head.plainSize, packed});
        chain = head.headHash;
        at += sizeof head + packed.size();
    }
    return blocks;
}

Result<std::string> unpack(const Block& block, size_t maxBytes) {
    if (block.plainSize > maxBytes) return tooLargeOnceUnpacked(maxBytes);
    if (ZSTD_getFrameContentSize(block.packed.data(), block.packed.size()) != block.plainSize) {
        return damaged("a block is not of the size that it states");
    }
    std::string plain(block.plainSize, '\0');
    if (ZSTD_decompress(plain.data(), plain.size(), block.packed.data(), block.packed.size()) != plain.size()) {
        return damaged("a block cannot be decompressed");
    }
    return plain;
}

}  // namespace surefoot::replay
