#include "reply.hpp"

#include <memory>

namespace surefoot::python {
namespace {

struct KeptReply : ReplyView {
    std::string keptJson, keptBytes;
};

constexpr ReplyView outOfMemory;

json::Value errorToJson(const Error& error) {
    return json::Value::object({{"message", error.describe()},
                                {"field", error.field},
                                {"file", error.file},
                                {"line", error.line},
                                {"column", error.column}});
}

Status attempt(FunctionRef<Status(Reply&)> work, Reply& reply) {
    try {
        return work(reply);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        return Error{"", failure.what()};
    }
}

}  // namespace

const ReplyView* respond(FunctionRef<Status(Reply&)> work) noexcept {
    try {
        Reply reply;
        const Status status = attempt(work, reply);
        if (status && reply.value.isNull() && reply.bytes.empty() && reply.warnings.empty()) return nullptr;
        json::Value whole = json::Value::object({{"warnings", listOf(reply.warnings)}});
        whole.append(status ? "value" : "error", status ? std::move(reply.value) : errorToJson(status.error()));

        auto kept = std::make_unique<KeptReply>();
        kept->keptJson = json::toText(whole);
        kept->keptBytes = std::move(reply.bytes);
        kept->json = kept->keptJson.c_str();
        kept->bytes = kept->keptBytes.data();
        kept->byteCount = kept->keptBytes.size();
        return kept.release();
    } catch (...) {
        return &outOfMemory;
    }
}

const ReplyView* respond(const char* text, FunctionRef<Status(Reply&, const json::Value&)> work) noexcept {
    return respond([&](Reply& reply) -> Status {
        const Result<json::Value> options = json::parse(text);
        return options ? work(reply, *options) : options.error();
    });
}

SUREFOOT_PYTHON_API void freeReply(const ReplyView* reply) {
    if (reply != &outOfMemory) delete static_cast<const KeptReply*>(reply);
}

json::Value toJson(const Vec3& vector) { return json::Value::array({vector.x, vector.y, vector.z}); }

json::Value toJson(const Pose& pose) {
    const Quat& turn = pose.rotation;
    return json::Value::array({toJson(pose.position), json::Value::array({turn.x, turn.y, turn.z, turn.w})});
}

Vec3 vectorFrom(const json::Value& value) {
    const std::span<const json::Value> items = value.items();
    return items.size() == 3 ? Vec3{items[0].number(), items[1].number(), items[2].number()} : Vec3{};
}

std::vector<std::string> textsFrom(const json::Value& value) {
    std::vector<std::string> texts;
    for (const json::Value& item : value.items()) texts.emplace_back(item.string());
    return texts;
}

}  // namespace surefoot::python
