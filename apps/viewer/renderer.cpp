#include "renderer.hpp"

#include <algorithm>
#include <tuple>

#include "commands.hpp"
#include "shaders.hpp"

namespace surefoot::viewer {
namespace {

constexpr int shadowMapSize = 2048;
constexpr double nearPlane = 0.08;
const Quat sunRotation = rotationAbout({0, 1, 0}, -0.95) * rotationAbout({1, 0, 0}, -0.88);

Result<GLuint> linkProgram(const char* vertexSource, const char* pixelSource) {
    const GLuint program = glCreateProgram();
    std::string said(2000, '\0');
    for (const auto& [kind, source] : {std::pair{GL_VERTEX_SHADER, vertexSource}, {GL_FRAGMENT_SHADER, pixelSource}}) {
        const GLuint shader = glCreateShader(kind);
        const std::array parts{shaders::common, source};
        glShaderSource(shader, parts.size(), parts.data(), nullptr);
        glCompileShader(shader);
        if (said[0] == '\0') glGetShaderInfoLog(shader, static_cast<GLsizei>(said.size()), nullptr, said.data());
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return program;
    return Error{"", "the graphics driver refuses a shader: " + said.substr(0, said.find('\0'))};
}

/// Makes a program the one in use, and sets its uniforms.
class Uniforms {
public:
    explicit Uniforms(GLuint program) : program_(program) { glUseProgram(program); }

    void set(const char* name, bool value) const { glUniform1i(place(name), value ? 1 : 0); }
    void set(const char* name, double value) const { glUniform1f(place(name), static_cast<float>(value)); }
    void set(const char* name, const Vec3& v) const {
        glUniform3f(place(name), static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z));
    }
    void set(const char* name, const Mat4& matrix) const {
        std::array<float, 16> floats{};
        std::ranges::transform(matrix.elements, floats.begin(), [](double each) { return static_cast<float>(each); });
        glUniformMatrix4fv(place(name), 1, GL_FALSE, floats.data());
    }

private:
    [[nodiscard]] GLint place(const char* name) const { return glGetUniformLocation(program_, name); }

    GLuint program_;
};

}  // namespace

/// The camera and the sun's box, from the scenery's origin.
struct Renderer::Frame {
    Frame(const View& view, const Vec3& origin, Size size)
        : camera{view.pose.position - origin, view.pose.rotation}, reach(view.reach) {
        spread.y = view.reach == 0 ? 0.7 : 0.52;
        spread.x = spread.y * size.width / size.height;
        // The far plane is at infinity. A distant camera can spare a farther near plane, and needs it for depth.
        const double near = std::max(nearPlane, 0.01 * reach);
        const Mat4 lens{{1 / spread.x, 0, 0, 0, 0, 1 / spread.y, 0, 0, 0, 0, -1, -1, 0, 0, -2 * near, 0}};
        toClip = lens * composeMatrix(inverse(camera));

        // The box changes by whole texels and rare doublings, or the edges of shadows would crawl.
        const double half = 32 * std::exp2(std::max(std::ceil(std::log2(reach / 20 + 0.01)), 0.0));
        shadowTexel = 2 * half / shadowMapSize;
        const Vec3 ahead = view.focus - origin + rotate(camera.rotation, {0, 0, -0.3 * half});
        Vec3 centre = rotate(inverse(sunRotation), ahead);
        for (double* across : {&centre.x, &centre.y}) *across = shadowTexel * std::round(*across / shadowTexel);
        toShadow =
            composeMatrix({}, {1 / half, 1 / half, -0.25 / half}) * composeMatrix({-centre, inverse(sunRotation)});
    }

    Pose camera;
    double reach;
    Vec2 spread;  ///< The tangents of half the field of view.
    Mat4 toClip, toShadow;
    double shadowTexel;  ///< In metres.
};

Renderer::Vertices::Vertices() {
    glGenVertexArrays(1, &array_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    GLuint index = 0;
    for (const auto& [count, type, offset] : {std::tuple{3, GL_FLOAT, offsetof(DebugVertex, position)},
                                              {3, GL_FLOAT, offsetof(DebugVertex, normal)},
                                              {4, GL_UNSIGNED_BYTE, offsetof(DebugVertex, colour)}}) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        glVertexAttribPointer(index, count, type, GL_TRUE, sizeof(DebugVertex), reinterpret_cast<const void*>(offset));
        glEnableVertexAttribArray(index++);
    }
}

void Renderer::Vertices::fill(std::span<const DebugVertex> vertices, GLenum usage) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(), usage);
    count_ = static_cast<GLsizei>(vertices.size());
}

void Renderer::Vertices::draw(GLenum mode) const {
    glBindVertexArray(array_);
    glDrawArrays(mode, 0, count_);
}

Renderer::Renderer() {
    glGenVertexArrays(1, &noVertices_);
    glGenTextures(1, &shadowMap_);
    glBindTexture(GL_TEXTURE_2D, shadowMap_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, shadowMapSize, shadowMapSize, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadowFramebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, shadowFramebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadowMap_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

Result<Renderer> Renderer::create() {
    Renderer renderer;
    for (const auto& [program, vertex, pixel] :
         {std::tuple{&renderer.depthProgram_, shaders::placeVertex, shaders::depthOnly},
          {&renderer.surfaceProgram_, shaders::placeVertex, shaders::litSurface},
          {&renderer.lineProgram_, shaders::placeVertex, shaders::plainLine},
          {&renderer.skyProgram_, shaders::skyVertex, shaders::skyPixel}}) {
        const Result<GLuint> linked = linkProgram(vertex, pixel);
        SUREFOOT_CLI_TRY(linked);
        *program = *linked;
    }
    return renderer;
}

void Renderer::drawShadowMap(const Frame& frame) const {
    glBindFramebuffer(GL_FRAMEBUFFER, shadowFramebuffer_);
    glViewport(0, 0, shadowMapSize, shadowMapSize);
    glClear(GL_DEPTH_BUFFER_BIT);
    // What is nearer to the sun than the box still casts its shadow.
    glEnable(GL_DEPTH_CLAMP);
    Uniforms(depthProgram_).set("toClip", frame.toShadow);
    still_.draw(GL_TRIANGLES);
    moving_.draw(GL_TRIANGLES);
    glDisable(GL_DEPTH_CLAMP);
}

void Renderer::drawSurfaces(const Frame& frame, const Shown& shown, const Scenery& scenery) const {
    const DebugColour ceiling = scenery.options.palette.wall;
    const Uniforms uniforms(surfaceProgram_);
    uniforms.set("toClip", frame.toClip);
    uniforms.set("toShadow", frame.toShadow);
    uniforms.set("shadowTexel", frame.shadowTexel);
    uniforms.set("castsShadows", shown.shadows);
    uniforms.set("eye", frame.camera.position);
    uniforms.set("sun", rotate(sunRotation, {0, 0, 1}));
    uniforms.set("hazeDistance", 160 + 4 * frame.reach);
    uniforms.set("blotCentre", scenery.blotCentre);
    uniforms.set("blotRadius", scenery.blotRadius);
    uniforms.set("ceilingTint", Vec3{ceiling[0] / 255.0, ceiling[1] / 255.0, ceiling[2] / 255.0});
    glBindTexture(GL_TEXTURE_2D, shadowMap_);
    for (const bool isLevel : {false, true}) {
        uniforms.set("isLevel", isLevel);
        uniforms.set("gridStrength", isLevel && shown.grid ? 1.0 : 0.0);
        (isLevel ? still_ : moving_).draw(GL_TRIANGLES);
    }
}

void Renderer::drawSky(const Frame& frame) const {
    const Uniforms uniforms(skyProgram_);
    uniforms.set("right", rotate(frame.camera.rotation, {frame.spread.x, 0, 0}));
    uniforms.set("up", rotate(frame.camera.rotation, {0, frame.spread.y, 0}));
    uniforms.set("forward", rotate(frame.camera.rotation, {0, 0, -1}));
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/// Twice: faintly through everything, and fully where nothing is in front.
void Renderer::drawLines(const Frame& frame) const {
    const Uniforms uniforms(lineProgram_);
    uniforms.set("toClip", frame.toClip);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glLineWidth(2);
    glDepthMask(GL_FALSE);
    for (const bool hidden : {true, false}) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        uniforms.set("opacity", hidden ? 0.5 : 1.0);
        lines_.draw(GL_LINES);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void Renderer::draw(const Scenery& scenery, const Shown& shown, const View& view, const Canvas& canvas) {
    if (scenery.stillChanged) still_.fill(scenery.still.triangles, GL_STATIC_DRAW);
    moving_.fill(scenery.moving.triangles, GL_STREAM_DRAW);
    lines_.fill(scenery.moving.lines, GL_STREAM_DRAW);

    const Frame frame(view, scenery.options.origin, canvas.size());
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    if (shown.shadows) drawShadowMap(frame);
    canvas.bind();
    glClear(GL_DEPTH_BUFFER_BIT);
    drawSurfaces(frame, shown, scenery);
    drawSky(frame);
    drawLines(frame);
}

}  // namespace surefoot::viewer
