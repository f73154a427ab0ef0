#include "base/checks.hpp"
#include "base/random.hpp"
#include "level/reading.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Obj : public LevelReading {
protected:
    Result<Level> obj(std::string_view text, const LevelOptions& options = {}) { return read("a.obj", text, options); }
    /// One face through all of `corners`.
    Result<Level> face(const std::vector<Vec3>& corners) {
        std::string text, statement = "f";
        for (const Vec3& v : corners)
            text += "v " + numberText(v.x) + ' ' + numberText(v.y) + ' ' + numberText(v.z) + '\n';
        for (size_t i = 1; i <= corners.size(); ++i) statement += ' ' + std::to_string(i);
        return obj(text + statement);
    }

    const std::string three = "v 0 0 0\nv 4 0 0\nv 0 0 -5\n";
    const std::vector<Vec3> triangle{{0, 0, 0}, {4, 0, 0}, {0, 0, -5}};
};

TEST_F(Obj, ReadsEverySpellingOfOneTriangle) {
    std::string utf16 = "\xff\xfe";
    for (const char c : three + "f 1 2 3\r\n") utf16 += {c, '\0'};
    const std::string spellings[] = {
        three + "f 1 2 3",
        three + "f -3 -2 -1\n",
        three + "vt 0 0\nvn 0 1 0\nf 1/1 2//1 3/1/1#done\n",
        "f 1 2 3\n" + three,
        "mtllib missing.mtl\nusemtl none\ns off\n" + three + "f 1 \\\n 2\\  \n3 # a remark\n",
        "# from C:\\maps\\\n" + three + "\n\n  f\t1 2 3\n",
        "\xef\xbb\xbfv 0 0 0 1\r\nv +4. 0 -0 1 0 0\r\nv 0 .0 -0.5E1\rf 1 2 3\r\n",
        utf16};
    for (const std::string& text : spellings) {
        const Result<Level> level = obj(text);
        ASSERT_TRUE(succeeds(level)) << text;
        EXPECT_EQ(cornersOf(*level), triangle) << text;
        EXPECT_EQ(warnings, "");
    }
}

TEST_F(Obj, KeepsEveryDigit) {
    EXPECT_EQ(obj("v 5000.123456789 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3")->bounds().high.x, 5000.123456789);
}

TEST_F(Obj, NamesTheLineColumnAndCauseOfEachFault) {
    const std::pair<const char*, const char*> faults[] = {
        {"v 1 2,5 3", "a.obj:4:5: \"2,5\" is not a number: OBJ has a decimal point, not a decimal comma"},
        {"v 1 2 nan", "4:7: \"nan\" is not a number"},
        {"v 1 2 1.#INF", "4:7: \"1.#INF\" is not a number"},
        {"v 1 2 3m", "4:7: \"3m\" is not a number"},
        {"v 1 \xe2\x88\x92"
         "2 3",
         "not ASCII"},
        {"v 1e999 2 3", "4:3: \"1e999\" is out of the range"},
        {"v 1 2", "4:1: a vertex has 3 numbers"},
        {"V 1 2 3", "4:1: \"V\" is not an OBJ statement"},
        {"f 1 2", "4:1: a face needs 3 corners"},
        {"f 1 2 4", "4:7: vertex 4 does not exist: the file has 3"},
        {"f 1 \\\n2 0", "5:3: vertex 0 does not exist"},
        {"f 1 2 -4", "4:7: vertex -4 does not exist"},
        {"f 1 2 3.0", "4:7: \"3.0\" is not a corner"},
        {"f 1 2 99999999999999999999", "is not a corner"},
        {"v 1e300 0 0\nf 1 2 4", "5:1: a vertex lies more than 1e9 m"},
        {"surf 0 1 0 1 1 2 3", "free-form surfaces"},
        {"l 1 2", "holds no triangles, only points, lines or curves"},
        {"f 1 2 2", "holds no triangles that have an area"}};
    for (const auto& [line, message] : faults) EXPECT_TRUE(refuses(obj(three + line), message)) << line;
    EXPECT_TRUE(refuses(obj(""), "a.obj: is empty"));
    EXPECT_TRUE(refuses(obj("version https://git-lfs.example/v1\n"), "Git LFS pointer"));
    EXPECT_TRUE(refuses(loadLevel(folder.path("none.obj")), "none.obj"));
}

TEST_F(Obj, CountsWhatItDrops) {
    const Level level = *obj(three + "v 8 0 0\nf 1 2 3\nf 1 2 4\np 1\nl 1 2 3\n");
    EXPECT_EQ(level.triangleCount(), 1U);
    EXPECT_EQ(level.omitted.flatTriangles, 1U);
    EXPECT_EQ(level.omitted.nonSurfaces, 2U);
    EXPECT_EQ(level.parts[0].mesh.vertices.size(), 3U);
}

TEST_F(Obj, KeepsNamesAndChoosesByThem) {
    const std::string text = three + "o Keep\nf 1 2 3\ng Wall#1 east\nf 1 2 3\no Caf\xe9\nf 1 2 3\no Keep\nf 1 2 3\n";
    EXPECT_THAT(namesOf(*obj(text)), ElementsAre("Keep", "Wall#1 east", "Café"));
    EXPECT_THAT(namesOf(*obj(text, {.only = {"Keep"}})), ElementsAre("Keep", "Wall#1 east"));
    EXPECT_THAT(namesOf(*obj(text, {.only = {"Keep"}, .skip = {"W*l*st"}})), ElementsAre("Keep"));
    EXPECT_EQ(obj(text, {.skip = {"Keep"}})->omitted.unchosenParts, 2U);
    EXPECT_TRUE(
        refuses(obj(text, {.only = {"Keep", "keep"}}), "no node is named \"keep\"; the names include \"Keep\""));
    EXPECT_TRUE(refuses(obj(text, {.skip = {"*"}}), "no triangles in the chosen nodes"));
    const Level merged = *obj(text, {.skip = {"Tree"}, .merge = true});
    EXPECT_THAT(warnings, HasSubstr("no node is named \"Tree\""));
    EXPECT_EQ(merged.parts.size(), 1U);
    EXPECT_EQ(merged.triangleCount(), 4U);
}

TEST_F(Obj, ScalesTurnsUprightAndWarnsOfUnits) {
    const std::string zUp = "v 0 0 0\nv 400 0 0\nv 0 500 200\nf 1 2 3";
    EXPECT_THAT(cornersOf(*obj(zUp, {.scale = 0.01, .up = UpAxis::z})),
                ElementsAre(Vec3{0, 0, 0}, Vec3{4, 0, 0}, Vec3{0, 2, -5}));
    EXPECT_EQ(warnings, "");
    EXPECT_TRUE(succeeds(obj(zUp)));
    EXPECT_THAT(warnings, HasSubstr("500 m across; if its units are not metres"));
    EXPECT_TRUE(succeeds(obj(zUp, {.scale = 1e-4})));
    EXPECT_THAT(warnings, HasSubstr("0.05 m across"));
    EXPECT_TRUE(refuses(obj(zUp, {.scale = 0}), "scale"));
}

TEST_F(Obj, ObeysTheLimits) {
    EXPECT_TRUE(refuses(obj(three + "f 1 2 3\nf 3 2 1", {.maxTriangles = 1}), "limit of 1 triangles"));
    EXPECT_TRUE(refuses(obj(three + "f 1 2 3", {.maxBytes = 64}), "limit of 64 bytes"));
}

TEST_F(Obj, LeavesTheHoleOfARingOpen) {
    const Level ring = *face(
        {{0, 0, 0}, {9, 0, 0}, {9, 9, 0}, {0, 9, 0}, {0, 0, 0}, {3, 3, 0}, {3, 6, 0}, {6, 6, 0}, {6, 3, 0}, {3, 3, 0}});
    EXPECT_EQ(ring.triangleCount(), 8U);
    EXPECT_EQ(areasOf(ring).total, 72);
    EXPECT_EQ(warnings, "");
}

TEST_F(Obj, CutsCornersInALineIntoTrianglesWithArea) {
    std::vector<Vec3> corners{{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {6, 0, 0}, {6, 2, 0}, {6, 4, 0}, {3, 2, 0}};
    for (size_t start = 0; start < corners.size(); ++start) {
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        const Level level = *face(corners);
        EXPECT_EQ(level.triangleCount(), 5U) << start;
        EXPECT_EQ(areasOf(level).total, 12);
    }
}

TEST_F(Obj, WarnsOfAFaceThatCrossesItself) {
    EXPECT_TRUE(succeeds(face({{0, 0, 0}, {4, 4, 0}, {4, 0, 0}, {0, 4, 0}})));
    EXPECT_THAT(warnings, HasSubstr("the face on line 5 crosses itself"));
}

TEST_F(Obj, ConcaveFacesKeepTheirAreaAndWindingInAnyPlane) {
    Random random(7);
    for (int round = 0; round < 60; ++round) {
        const Vec3 axis = normalized(Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
        const Pose pose{{random.between(-5000, 5000), 0, 0}, rotationAbout(axis, random.between(0, 6))};
        const auto count = static_cast<int>(4 + random.below(60));
        std::vector<Vec3> corners;
        for (int i = 0; i < count; ++i) {
            const math::SinCos way = math::sinCos(2 * math::pi * i / count);
            corners.push_back(pose * (Vec3{way.cos, way.sin, 0} * random.between(1, 10)));
        }
        Vec3 expected;
        for (int i = 0; i < count; ++i) {
            expected += cross(corners[i] - pose.position, corners[(i + 1) % count] - pose.position) / 2;
        }
        const Level level = *face(corners);
        EXPECT_EQ(level.triangleCount(), corners.size() - 2);
        EXPECT_NEAR(areasOf(level).total, length(expected), 1e-7) << round;
        EXPECT_TRUE(isNear(areasOf(level).directed, expected, 1e-7));
    }
}

}  // namespace
}  // namespace surefoot
