#include "scene/layouts.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// Of vectors within vectors. It keeps malformed bytes from overflowing the stack.
constexpr size_t deepestElement = 1024;
/// Names take no bytes in a row, so a few malformed bytes could ask for any amount of work. Real rows have some 3.
constexpr size_t mostTokensPerByte = 64, spareTokens = 1 << 20;

bool isPlain(FieldTag tag) { return tag <= FieldTag::bytes; }

}  // namespace

void LayoutWriter::write(FunctionRef<void(Fields&)> describeRow) {
    rows_.push_back({buffer_.size()});
    describeRow(*this);
    endRow(0);
}

void LayoutWriter::writeLayouts(ByteWriter& bytes) const {
    bytes.writeVarint(layoutEnds_.size());
    std::vector<const LayoutToken*> tokens;
    for (const uint32_t end : layoutEnds_) {
        tokens.clear();
        for (uint32_t at = end; at != 0; at = branches_[at].parent) tokens.push_back(&branches_[at].token);
        bytes.writeVarint(tokens.size());
        std::ranges::reverse(tokens);
        for (const LayoutToken* token : tokens) {
            bytes.write(token->tag);
            if (isPlain(token->tag)) bytes.writeVarint(token->size);
            if (token->tag == FieldTag::named) bytes.writeText(token->name);
        }
    }
}

void LayoutWriter::follow(FieldTag tag, size_t size, std::string_view name) {
    uint32_t& at = rows_.back().branch;
    for (uint32_t child = branches_[at].firstChild; child != 0; child = branches_[child].sibling) {
        const LayoutToken& token = branches_[child].token;
        if (token.tag == tag && token.size == size && token.name == name) {
            at = child;
            return;
        }
    }
    branches_.push_back({{tag, size, std::string(name)}, at, 0, branches_[at].firstChild});
    at = branches_[at].firstChild = static_cast<uint32_t>(branches_.size() - 1);
}

uint32_t LayoutWriter::endRow(uint32_t current) {
    const Row row = rows_.back();
    rows_.pop_back();
    uint32_t& layout = branches_[row.branch].layout;
    if (layout == 0) {
        layoutEnds_.push_back(row.branch);
        layout = static_cast<uint32_t>(layoutEnds_.size());
    }
    if (layout == current) return layout;
    head_.clear();
    ByteWriter head(head_);
    head.writeVarint(layout);
    if (!rows_.empty()) {
        rows_.back().runCountAt = row.start + head.size();
        head.write(uint32_t{0});
    }
    buffer_.insert(buffer_.begin() + static_cast<ptrdiff_t>(row.start), head_.begin(), head_.end());
    return layout;
}

void LayoutWriter::endElement() {
    Row& outer = rows_[rows_.size() - 2];
    outer.runLayout = endRow(outer.runLayout);
    uint32_t count = 0;
    std::memcpy(&count, &buffer_[outer.runCountAt], sizeof count);
    ++count;
    std::memcpy(&buffer_[outer.runCountAt], &count, sizeof count);
}

void LayoutWriter::enter(std::string_view name) {
    entered_.push_back(name.empty() ? Entered::unnamed : Entered::named);
    if (!name.empty()) follow(FieldTag::named, 0, name);
}

void LayoutWriter::enterElement(size_t index) {
    if (index == 0) follow(FieldTag::element);
    entered_.push_back(Entered::element);
    rows_.push_back({buffer_.size()});
}

void LayoutWriter::leave() {
    // Elements are always the last thing in what holds them.
    if (std::exchange(rows_.back().runLayout, 0) != 0) ByteWriter(buffer_).writeVarint(0);
    if (entered_.back() == Entered::named) follow(FieldTag::end);
    if (entered_.back() == Entered::element) endElement();
    entered_.pop_back();
}

void LayoutWriter::plain(Kind kind, void* value, size_t size) {
    follow(static_cast<FieldTag>(kind), size);
    ByteWriter(buffer_).writeBytes({static_cast<const std::byte*>(value), size});
}

void LayoutWriter::growing(std::string_view /*type*/, void* value, size_t /*size*/, size_t used) {
    plain(Kind::bytes, value, used);
}

size_t LayoutWriter::choice(size_t value, size_t /*limit*/) {
    follow(FieldTag::choice);
    ByteWriter(buffer_).writeVarint(value);
    return value;
}

void LayoutWriter::text(std::string& value) {
    follow(FieldTag::text);
    ByteWriter(buffer_).writeText(value);
}

void LayoutWriter::shape(SharedShape& value) {
    follow(FieldTag::shape);
    ByteWriter(buffer_).write(hashes_.hashOf(value));
}

LayoutReader::LayoutReader(ByteReader& bytes, const ShapesByHash& shapes)
    : bytes_(bytes), row_(bytes, shapes), tokensLeft_(spareTokens + mostTokensPerByte * bytes.remaining()) {
    layouts_.resize(bytes.readCount());
    for (std::vector<LayoutToken>& tokens : layouts_) readLayout(tokens);
}

void LayoutReader::readLayout(std::vector<LayoutToken>& tokens) {
    tokens.resize(bytes_.readCount());
    ptrdiff_t depth = 0;
    for (LayoutToken& token : tokens) {
        token.tag = bytes_.read<FieldTag>();
        if (isPlain(token.tag)) token.size = bytes_.readVarint();
        if (token.tag == FieldTag::named) token.name = bytes_.readText();
        depth += (token.tag == FieldTag::named ? 1 : 0) - (token.tag == FieldTag::end ? 1 : 0);
        if (token.tag > FieldTag::end || depth < 0) bytes_.fail();
    }
    if (depth != 0) bytes_.fail();
}

void LayoutReader::takeRow(uint64_t layout, size_t depth) {
    if (!bytes_.ok() || layout == 0 || layout > layouts_.size() || depth > deepestElement) return bytes_.fail();
    const std::vector<LayoutToken>& tokens = layouts_[layout - 1];
    if (tokens.size() >= tokensLeft_) return bytes_.fail();
    tokensLeft_ -= tokens.size() + 1;
    for (const LayoutToken& token : tokens) {
        if (token.tag == FieldTag::named) {
            row_.open(token.tag, token.name);
        } else if (token.tag == FieldTag::end) {
            row_.close();
        } else if (token.tag == FieldTag::element) {
            takeElements(depth + 1);
        } else {
            row_.take(token.tag, token.size);
        }
    }
}

void LayoutReader::takeElements(size_t depth) {
    while (const uint64_t layout = bytes_.readVarint()) {
        for (auto count = bytes_.read<uint32_t>(); count > 0 && bytes_.ok(); --count) {
            row_.open(FieldTag::element);
            takeRow(layout, depth);
            row_.close();
        }
    }
}

Status LayoutReader::read(RowOf /*kind*/, std::string_view name, FunctionRef<void(Fields&)> describeRow) {
    row_.clear();
    takeRow(bytes_.readVarint(), 0);
    const Status given = row_.giveTo(describeRow);
    return given ? given : given.error().within(name);
}

}  // namespace surefoot::detail
