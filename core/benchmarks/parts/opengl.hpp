#pragma once

#include <string>

// The prototypes only lend their types: nothing links to EGL or OpenGL.
#define EGL_EGLEXT_PROTOTYPES
#define GL_GLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <GL/gl.h>

#include "core/base/frames/rows.hpp"
#include "core/benchmarks/parts/exported_memory.hpp"

namespace clferry {

/// An offscreen OpenGL context through EGL, which is loaded at run time so that OpenGL stays
/// optional. It needs no display.
class OpenGl {
 public:
  /// The calling thread's context, made on first use: on that card if EGL has it, or else on its
  /// first. Throws Unsupported with the cause.
  static const OpenGl& current(const std::optional<Uuid>& card = {});

  explicit OpenGl(const std::optional<Uuid>& card);
  ~OpenGl();
  OpenGl(const OpenGl&) = delete;
  OpenGl& operator=(const OpenGl&) = delete;

  [[nodiscard]] std::string renderer() const;
  /// Only a context that can import memory tells it.
  [[nodiscard]] std::optional<SharedCard> card() const;

  /// Throws if an OpenGL call has failed since the last check.
  void check(const char* doing) const;

  template <class Function>
  [[nodiscard]] Function function(const char* name) const {
    // NOLINTNEXTLINE(*-reinterpret-cast)
    return reinterpret_cast<Function>(lookUp_(name));
  }

 private:
  bool open(void* device);
  void close();
  [[nodiscard]] std::string text(GLenum name) const;

  PFNEGLGETPROCADDRESSPROC lookUp_;
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

/// A 2D texture that holds a frame exactly, with a pixel buffer that can feed it.
class Texture {
 public:
  /// Throws Unsupported for a frame that no texture can hold.
  Texture(const OpenGl& gl, Shape shape);
  ~Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  [[nodiscard]] Shape shape() const { return shape_; }

  // The writes return when the texture has the pixels.
  void write(ConstRows rows) const;
  [[nodiscard]] Rows mapPixelBuffer() const;
  void writeFromPixelBuffer() const;

  /// From here on, the pixel buffer lies in that memory, and cannot be mapped.
  void importPixelBuffer(const ExportedMemory& memory);
  void writeFromImported() const;
  void read(Rows rows) const;

 private:
  struct Format {
    GLenum stored, channels, type;
  };
  static Format formatOf(PixelType pixel);
  void fill(const void* pixels) const;

  const OpenGl* gl_;
  Shape shape_;
  Format format_;
  GLuint texture_ = 0;
  GLuint pixelBuffer_ = 0;
  GLuint imported_ = 0;
};

}  // namespace clferry
