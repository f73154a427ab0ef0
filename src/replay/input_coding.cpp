#include "replay/input_coding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/checks.hpp"
#include "document/payload_session.hpp"

namespace surefoot::replay {
namespace {

/// What an input counts against a reader's limit, besides its node's id: about as much as its shortest line of text.
constexpr size_t weightOfInput = 24;
/// Stands for the key of all actions that are stored as a line of text.
constexpr std::string_view textKey = "text";

/// How the actions of one kind turn into words and back.
struct ActionForm {
    std::string_view key = textKey;
    size_t wordCount = 0;
    /// False for numbers that are not finite. Null for a kind that is stored as text, as is the next.
    bool (*toWords)(const input::Action& action, ActionWords& words) = nullptr;
    /// False if no action gives these words.
    bool (*fromWords)(const ActionWords& words, input::Action& action) = nullptr;
};

template <class T>
struct NumbersOf {
    using Numbers = std::array<double, sizeof(T) / sizeof(double)>;
    static_assert(sizeof(T) <= sizeof(ActionWords));

    static bool toWords(const input::Action& action, ActionWords& words) {
        const auto numbers = std::bit_cast<Numbers>(std::get<T>(action));
        // As when it is applied, -0 becomes 0.
        std::ranges::transform(numbers, words.begin(), [](double each) { return std::bit_cast<uint64_t>(each + 0.0); });
        return std::ranges::all_of(numbers, [](double each) { return std::isfinite(each); });
    }
    static bool fromWords(const ActionWords& words, input::Action& action) {
        Numbers numbers;
        for (size_t index = 0; index < numbers.size(); ++index) numbers[index] = std::bit_cast<double>(words[index]);
        action = std::bit_cast<T>(numbers);
        return std::ranges::all_of(numbers, [](double each) { return std::isfinite(each); });
    }
};

template <class T>
struct FlagsOf {
    static bool toWords(const input::Action& action, ActionWords& words) {
        if constexpr (!std::is_empty_v<T>) {
            const auto& [flags] = std::get<T>(action);
            words[0] = flags;
        }
        return true;
    }
    static bool fromWords(const ActionWords& words, input::Action& action) {
        [[maybe_unused]] T& made = action.emplace<T>();
        if constexpr (std::is_empty_v<T>) {
            return true;
        } else {
            auto& [flags] = made;
            flags = static_cast<std::remove_reference_t<decltype(flags)>>(words[0]);
            return uint64_t{flags} == words[0];
        }
    }
};

template <class T>
constexpr ActionForm formOf() {
    if constexpr (!std::is_trivially_copyable_v<T>) {
        return {};
    } else if constexpr (alignof(T) == alignof(double)) {
        return {T::key, sizeof(T) / sizeof(double), NumbersOf<T>::toWords, NumbersOf<T>::fromWords};
    } else {
        return {T::key, std::is_empty_v<T> ? 0U : 1U, FlagsOf<T>::toWords, FlagsOf<T>::fromWords};
    }
}

template <class... Kinds>
constexpr auto formsOf(const std::variant<std::monostate, Kinds...>* /*actions*/) {
    return std::array{ActionForm{}, formOf<Kinds>()...};
}
constexpr auto actionForms = formsOf(static_cast<const input::Action*>(nullptr));

/// One byte tells how many of the low bytes are 0 and how many follow those; the rest are 0 too.
void writeChange(uint64_t change, std::vector<std::byte>& sizes, std::vector<std::byte>& values) {
    const int skipped = change == 0 ? 0 : std::countr_zero(change) / 8;
    int count = 0;
    for (change >>= 8 * skipped; change != 0; change >>= 8, ++count) values.push_back(static_cast<std::byte>(change));
    sizes.push_back(static_cast<std::byte>(skipped << 4 | count));
}

uint64_t readChange(ByteReader& sizes, ByteReader& values) {
    const auto size = sizes.read<uint8_t>();
    const int skipped = size >> 4, end = skipped + (size & 15);
    if (end > 8) sizes.fail();
    uint64_t change = 0;
    for (int at = skipped; at < std::min(end, 8); ++at) change |= uint64_t{values.read<uint8_t>()} << 8 * at;
    return change;
}

class InputDecoder {
public:
    explicit InputDecoder(ByteReader& block)
        : order_(block.readBlock()), sizes_(block.readBlock()), values_(block.readBlock()) {}

    size_t readCount() { return order_.readCount(); }
    [[nodiscard]] bool finished() const { return order_.finished() && sizes_.finished() && values_.finished(); }

    Result<Input> read(Allowance& allowance) {
        const uint64_t number = order_.readVarint();
        if (order_.ok() && number == channels_.size()) SUREFOOT_TRY(readChannel());
        if (!order_.ok() || number >= channels_.size()) return unreadable();
        Channel& channel = channels_[number];
        SUREFOOT_TRY(allowance.take(weightOfInput + channel.node.size()));
        if (channel.form->fromWords == nullptr) return readLine();
        for (size_t word = 0; word < channel.form->wordCount; ++word) channel.last[word] ^= readChange(sizes_, values_);
        Input input{std::string(channel.node)};
        if (!channel.form->fromWords(channel.last, input.action)) return unreadable();
        return input;
    }

    static Error unreadable() { return damaged("its inputs cannot be read"); }

private:
    struct Channel {
        std::string_view node;
        const ActionForm* form;
        ActionWords last{};
    };

    Status readChannel() {
        const std::string_view node = order_.readText(), key = order_.readText();
        const uint64_t wordCount = order_.readVarint();
        if (!order_.ok()) return unreadable();
        const auto form = std::ranges::find(actionForms, key, &ActionForm::key);
        if (form == actionForms.end() || form->wordCount != wordCount) return unknownInput(detail::quoted(key));
        channels_.push_back({node, &*form});
        return {};
    }

    Result<Input> readLine() {
        Result<std::vector<TimedInput>> line = parseInputs(order_.readText());
        if (!line) return unknownInput(line.error().describe());
        if (line->size() != 1) return unreadable();
        return std::move(line->front().input);
    }

    ByteReader order_, sizes_, values_;
    std::vector<Channel> channels_;
};

}  // namespace

bool isStoredAsNumbers(const input::Action& action) {
    ActionWords words;
    const ActionForm& form = actionForms[action.index()];
    return form.toWords != nullptr && form.toWords(action, words);
}

void InputEncoder::addStep(std::span<const Input> inputs) {
    ByteWriter(order_).writeVarint(inputs.size());
    for (const Input& input : inputs) add(input);
}

void InputEncoder::add(const Input& input) {
    const bool asNumbers = isStoredAsNumbers(input.action);
    const size_t kind = asNumbers ? input.action.index() : 0;
    const ActionForm& form = actionForms[kind];
    const auto [found, isNew] = channels_.try_emplace({kind, asNumbers ? input.node : ""}, Channel{channels_.size()});
    Channel& channel = found->second;
    ByteWriter order(order_);
    order.writeVarint(channel.number);
    if (isNew) {
        order.writeText(found->first.second);
        order.writeText(form.key);
        order.writeVarint(form.wordCount);
    }
    weight_ += weightOfInput + input.node.size();
    if (!asNumbers) {
        std::string line;
        appendInputLine(line, 0, input);
        order.writeText(line);
        return;
    }
    ActionWords words{};
    form.toWords(input.action, words);
    for (size_t word = 0; word < form.wordCount; ++word) writeChange(words[word] ^ channel.last[word], sizes_, values_);
    channel.last = words;
}

void InputEncoder::finish(ByteWriter& block) {
    for (std::vector<std::byte>* part : {&order_, &sizes_, &values_}) {
        block.writeBlock(*part);
        part->clear();
    }
    channels_.clear();
    weight_ = 0;
}

Status decodeInputs(ByteReader& block, uint64_t firstStep, uint64_t endStep, Allowance& allowance,
                    std::vector<TimedInput>& inputs) {
    InputDecoder decoder(block);
    for (uint64_t step = firstStep; step < endStep; ++step) {
        for (size_t left = decoder.readCount(); left > 0; --left) {
            Result<Input> input = decoder.read(allowance);
            SUREFOOT_TRY(input);
            inputs.push_back({step, std::move(*input)});
        }
    }
    return decoder.finished() ? Status() : InputDecoder::unreadable();
}

}  // namespace surefoot::replay
