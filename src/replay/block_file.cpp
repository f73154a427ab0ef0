#include "replay/block_file.hpp"

#include <zstd.h>

#include <algorithm>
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
    if (version >= 1 && version <= recordingVersion) return {};
    return Error{"", "is a recording of version " + std::to_string(version) +
                         ", and this release reads up to version " + std::to_string(recordingVersion) +
                         "; it is from a later release, or damaged"};
}

Error failsChecksum(size_t at) { return damaged("the block at byte " + std::to_string(at) + " fails its checksum"); }

}  // namespace

Error damaged(std::string_view how) { return {"", "the recording is damaged: " + std::string(how)}; }

Error unknownInput(std::string_view which) {
    return {"", "the recording holds an input that this release cannot read: " + std::string(which)};
}

Status Allowance::take(size_t bytes) {
    if (bytes > left_)
        return Error{"", "is larger than the limit of " + std::to_string(maxBytes_) + " bytes once decompressed"};
    left_ -= bytes;
    return {};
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

Result<BlockFile> BlockFile::open(InputFile file, std::string head, size_t maxBytes) {
    BlockFile opened({}, file.name());
    if (file.size() > 0) {
        opened.file_ = std::move(file);
    } else {
        SUREFOOT_TRY(file.read(maxBytes - std::min(maxBytes, head.size()), head));
        SUREFOOT_TRY(file.read(1, head));
        opened.bytes_ = std::move(head);
    }
    if (opened.size() <= maxBytes) return opened;
    return Error{"", "is larger than the limit of " + std::to_string(maxBytes) + " bytes", opened.name_};
}

Result<std::string> BlockFile::read(size_t offset, size_t count) const {
    if (!file_) return bytes_.substr(offset, count);
    std::string bytes;
    SUREFOOT_TRY(file_->readAt(offset, count, bytes));
    return bytes;
}

Result<std::vector<Block>> BlockFile::blocks() const {
    const Result<std::string> preamble = read(0, preambleSize);
    SUREFOOT_TRY(preamble);
    SUREFOOT_TRY(checkPreamble(*preamble));
    uint64_t chain = hashOf(*preamble);
    std::vector<Block> blocks;
    for (size_t at = preambleSize; at < size();) {
        if (!blocks.empty() && blocks.back().kind == BlockKind::end) return damaged("more bytes follow its end");
        BlockHead head;
        if (size() - at < sizeof head) break;
        const Result<std::string> bytes = read(at, sizeof head);
        SUREFOOT_TRY(bytes);
        std::memcpy(static_cast<void*>(&head), bytes->data(), bytes->size());
        if (head.headHash != hashOfHead(head, chain)) return failsChecksum(at);
        at += sizeof head;
        if (size() - at < head.packedSize) break;
        blocks.push_back(
            {static_cast<BlockKind>(head.kind), head.step, head.plainSize, at, head.packedSize, head.packedHash});
        SUREFOOT_TRY(packed(blocks.back()));
        chain = head.headHash;
        at += head.packedSize;
    }
    return blocks;
}

Result<std::string> BlockFile::packed(const Block& block) const {
    Result<std::string> bytes = read(block.offset, block.packedSize);
    if (bytes && hashOf(*bytes) != block.packedHash) return failsChecksum(block.offset - sizeof(BlockHead));
    return bytes;
}

Result<std::string> BlockFile::unpack(const Block& block, Allowance& allowance) const {
    const Result<std::string> frame = packed(block);
    SUREFOOT_TRY(frame);
    return replay::unpack(*frame, block.plainSize, allowance);
}

Result<std::string> unpack(std::string_view packed, size_t plainSize, Allowance& allowance) {
    SUREFOOT_TRY(allowance.take(plainSize));
    if (ZSTD_getFrameContentSize(packed.data(), packed.size()) != plainSize) {
        return damaged("a block is not of the size that it states");
    }
    std::string plain(plainSize, '\0');
    if (ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) != plain.size()) {
        return damaged("a block cannot be decompressed");
    }
    return plain;
}

}  // namespace surefoot::replay
