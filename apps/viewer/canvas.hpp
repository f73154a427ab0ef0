#pragma once

#include "gl.hpp"
#include "logic/png.hpp"
#include "window.hpp"

namespace surefoot::viewer {

/// An antialiased picture to draw into. Unlike the window's own, it keeps its pixels while hidden or covered.
/// Its OpenGL objects go with the context.
class Canvas {
public:
    Canvas();

    Status resize(Size size);
    [[nodiscard]] Size size() const { return size_; }
    void bind() const;
    [[nodiscard]] Picture picture() const;
    void copyToWindow() const;

private:
    /// Averages the samples, and binds the result for reading.
    void resolve() const;
    void copyTo(GLuint framebuffer) const;

    GLuint sampled_ = 0, resolved_ = 0;
    GLuint sampledColour_ = 0, sampledDepth_ = 0, resolvedColour_ = 0;
    Size size_;
};

}  // namespace surefoot::viewer
