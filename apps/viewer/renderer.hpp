#pragma once

#include <span>

#include "canvas.hpp"
#include "logic/scenery.hpp"

namespace surefoot::viewer {

/// Draws scenery under a sun and a sky. Its OpenGL objects go with the context.
class Renderer {
public:
    [[nodiscard]] static Result<Renderer> create();
    /// Call it after each update of `scenery`, whose still part it takes only when that has changed.
    void draw(const Scenery& scenery, const Shown& shown, const View& view, const Canvas& canvas);

private:
    class Vertices {
    public:
        Vertices();
        void fill(std::span<const DebugVertex> vertices, GLenum usage);
        void draw(GLenum mode) const;

    private:
        GLuint array_ = 0, buffer_ = 0;
        GLsizei count_ = 0;
    };
    struct Frame;

    Renderer();
    void drawShadowMap(const Frame& frame) const;
    void drawSurfaces(const Frame& frame, const Shown& shown, const Scenery& scenery) const;
    void drawSky(const Frame& frame) const;
    void drawLines(const Frame& frame) const;

    GLuint depthProgram_ = 0, surfaceProgram_ = 0, skyProgram_ = 0, lineProgram_ = 0;
    GLuint shadowMap_ = 0, shadowFramebuffer_ = 0, noVertices_ = 0;
    Vertices still_, moving_, lines_;
};

}  // namespace surefoot::viewer
