#include <bit>
#include <random>

#include "json/syntax_faults.hpp"
#include "support/matchers.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot::json {
namespace {

std::string rewritten(std::string_view text) {
    const Result<Value> value = parse(text);
    return value ? toText(*value) : value.error().describe();
}

TEST(Value, BuildsCopiesAndErases) {
    Value value = Value::object({{"b", 1}, {"a long key", Value::array({true, nullptr, "a long string"})}});
    const Value copy = value;
    value.set("b", "x");
    value.set("c", {}).push(2.5);
    EXPECT_TRUE(value.erase("a long key"));
    EXPECT_FALSE(value.erase("absent"));
    EXPECT_EQ(toText(value), R"({"b":"x","c":[2.5]})");
    EXPECT_EQ(toText(copy), R"({"b":1,"a long key":[true,null,"a long string"]})");
    EXPECT_NE(value, copy);
    EXPECT_EQ(parse(toText(copy)).value(), copy);
    EXPECT_TRUE(copy["absent"]["deeper"].isNull());
    value = value["c"];
    EXPECT_EQ(toText(value), "[2.5]");
}

TEST(JsonText, SpellsNumbersAsJavaScriptDoes) {
    EXPECT_EQ(rewritten("[-0,1.0,10e2,0.000001,0.0000001,-1.5e-7,5e-324,1e-999,1e21,-1.25e100,0.1e1]"),
              "[0,1,1000,0.000001,1e-7,-1.5e-7,5e-324,0,1e+21,-1.25e+100,1]");
    EXPECT_EQ(rewritten("[123456789012345678901,-1e20,9007199254740993,1000000000000000.5,-1e15]"),
              "[123456789012345680000,-100000000000000000000,9007199254740992,1000000000000000.5,-1000000000000000]");
}

TEST(JsonText, EveryDoubleReadsBack) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 20'000; ++i) {
        const double number = i % 2 ? std::bit_cast<double>(random()) : std::ldexp(double(random()), i % 100 - 90);
        if (!std::isfinite(number)) continue;
        ASSERT_EQ(parse(toText(number)).value().number(), number);
    }
}

TEST(JsonText, EscapesOnlyWhatItMust) {
    EXPECT_EQ(rewritten(R"("\u0041\/\b\u0000\u001F\"\\\ud83d\ude00\u00e9")"), R"("A/\b\u0000\u001f\"\\😀é")");
    EXPECT_EQ(rewritten(R"({"\uD800":"\udc00\ud800x"})"), R"({"\ud800":"\udc00\ud800x"})");
    EXPECT_EQ(toText("caf\xE9"), "\"caf\uFFFD\"");
}

TEST(JsonText, PutsWholeNumberKeysFirst) {
    EXPECT_EQ(rewritten(R"({"b":0,"10":0,"01":0,"4294967295":0,"9":0,"-1":0,"4294967294":0})"),
              R"({"9":0,"10":0,"4294967294":0,"b":0,"01":0,"4294967295":0,"-1":0})");
}

TEST(JsonText, NamesTheCauseAndThePlace) {
    const std::pair<const char*, const char*> cases[] = {
        {" \n", "is empty"},
        {"{\n // note\n}", "line 2, column 2: comments"},
        {R"({"é":[1,]})", "line 1, column 8: a trailing comma"},
        {R"({"x": 1,5})", "column 8: a decimal comma"},
        {"{'x':1}", "single quotes"},
        {"{x:1}", "key in double quotes"},
        {R"({"x":[1,)", "column 9: the JSON ends too early"},
        {R"({"x":tru)", "ends too early"},
        {"{} {}", "column 4: more text follows"},
        {"1 2", "more text follows"},
        {"[NaN]", "NaN and Infinity"},
        {"[01]", "leading zero"},
        {"[nul]", "expected a JSON value"},
        {"[\"caf\xE9\"]", "column 6: the text is not UTF-8"},
        {R"(["C:\games"])", "unknown escape"},
        {R"({"a":[0,{"b":1e999}]})", "column 14: a[1].b: is too large"},
        {R"({"a":{"k":1,"\u006b":2}})", "a.k: this key is repeated"},
    };
    for (const auto& [text, expected] : cases) EXPECT_TRUE(refuses(parse(text), expected)) << text;
}

TEST(JsonText, FindsARepeatAmongManyKeys) {
    std::string text = "{";
    for (int i = 0; i < 100'000; ++i) text += "\"k" + std::to_string(i) + "\":0,";
    EXPECT_EQ(parse(text + "\"new\":0}")->size(), 100'001U);
    EXPECT_TRUE(refuses(parse(text + "\"k77\":0,\"k1\":0}"), "k77: this key is repeated"));
}

TEST(JsonText, LimitsDepth) {
    const auto nested = [](size_t levels) { return std::string(levels - 1, '[') + "1" + std::string(levels - 1, ']'); };
    EXPECT_TRUE(succeeds(parse(nested(1024))));
    EXPECT_TRUE(refuses(parse(nested(1025)), "limit of 1024"));
    EXPECT_TRUE(refuses(parse(nested(1'000'000)), "limit of 1024"));
    EXPECT_TRUE(succeeds(parse(nested(1500), 1500)));
}

TEST(JsonText, TheParserAndTheFaultFinderAgree) {
    const std::string alphabet = "{}[],:\"\\ 01.e-tnu\n";
    std::mt19937 random(2);
    for (const std::string sound :
         {R"({"a\n":[1.5e3,true,null,{"b":"x"},[]],"c":-0})", "null", "12.5", "\"ab\"", "false"}) {
        for (int i = 0; i < 4000; ++i) {
            std::string text = sound;
            const size_t at = random() % (text.size() + 1);
            const size_t removed = random() % 3;
            text.replace(at, removed, random() % 2, alphabet[random() % alphabet.size()]);
            const Result<Value> value = parse(text);
            if (!value && value.error().message.starts_with("is too large")) continue;
            ASSERT_EQ(value.ok(), !findSyntaxFault(text)) << text;
        }
    }
}

}  // namespace
}  // namespace surefoot::json
