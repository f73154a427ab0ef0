#include "canvas.hpp"

namespace surefoot::viewer {

Canvas::Canvas() {
    for (GLuint* framebuffer : {&sampled_, &resolved_}) glGenFramebuffers(1, framebuffer);
    for (GLuint* storage : {&sampledColour_, &sampledDepth_, &resolvedColour_}) glGenRenderbuffers(1, storage);
}

Status Canvas::resize(Size size) {
    if (size == size_) return {};
    const auto attach = [&](GLuint framebuffer, GLenum role, GLuint storage, GLenum format, int samples) {
        glBindRenderbuffer(GL_RENDERBUFFER, storage);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, role, GL_RENDERBUFFER, storage);
        return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    };
    attach(sampled_, GL_DEPTH_ATTACHMENT, sampledDepth_, GL_DEPTH_COMPONENT24, 4);
    if (!attach(sampled_, GL_COLOR_ATTACHMENT0, sampledColour_, GL_RGBA8, 4) ||
        !attach(resolved_, GL_COLOR_ATTACHMENT0, resolvedColour_, GL_RGBA8, 0)) {
        return Error{"--size", "is more than the graphics driver can draw"};
    }
    size_ = size;
    return {};
}

void Canvas::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, sampled_);
    glViewport(0, 0, size_.width, size_.height);
}

void Canvas::copyTo(GLuint framebuffer) const {
    const auto [width, height] = size_;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Canvas::resolve() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, sampled_);
    copyTo(resolved_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
}

void Canvas::copyToWindow() const {
    resolve();
    copyTo(0);
}

Picture Canvas::picture() const {
    resolve();
    Picture picture{static_cast<size_t>(size_.width), static_cast<size_t>(size_.height)};
    picture.pixels.resize(3 * picture.width * picture.height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int row = 0; row < size_.height; ++row) {
        glReadPixels(0, size_.height - 1 - row, size_.width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     &picture.pixels[3 * picture.width * row]);
    }
    return picture;
}

}  // namespace surefoot::viewer
