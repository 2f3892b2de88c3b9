#include "core/benchmarks/parts/opengl.hpp"

#include <EGL/eglext.h>
#include <fmt/format.h>

#include "core/base/system/shared_library.hpp"
#include "core/benchmarks/parts/declare.hpp"

// Calls a function that was looked up at run time, with the type that the headers give it.
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage)
#define CALL(gl, name) (gl).function<decltype(&(name))>(#name)

namespace clferry {
namespace {

PFNEGLGETPROCADDRESSPROC loadEgl() {
  const SharedLibrary egl("libEGL.so.1");
  if (!egl.loaded()) throw Unsupported("there is no OpenGL: " + egl.reason());
  return egl.find<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress");
}

}  // namespace

const OpenGl& OpenGl::current(const std::optional<Uuid>& card) {
  thread_local const OpenGl gl(card);
  return gl;
}

OpenGl::OpenGl(const std::optional<Uuid>& card) : lookUp_(loadEgl()) {
  std::array<EGLDeviceEXT, 32> devices{};
  EGLint count = 0;
  if (const auto query = CALL(*this, eglQueryDevicesEXT))
    query(devices.size(), devices.data(), &count);
  const auto all = std::span(devices).first(static_cast<std::size_t>(count));
  for (void* device : all) {
    if (!card || !open(device)) continue;
    if (const auto own = this->card(); own && own->device == card) return;
    close();
  }
  // EGL lists hardware before software.
  for (void* device : all) {
    if (open(device)) return;
  }
  throw Unsupported("there is no OpenGL: no EGL device gives an offscreen OpenGL 3 context");
}

bool OpenGl::open(void* device) {
  display_ = CALL(*this, eglGetPlatformDisplayEXT)(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (CALL(*this, eglInitialize)(display_, nullptr, nullptr) == EGL_FALSE) return false;
  CALL(*this, eglBindAPI)(EGL_OPENGL_API);
  constexpr std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  context_ = CALL(*this, eglCreateContext)(display_, nullptr, EGL_NO_CONTEXT, version.data());
  return context_ != EGL_NO_CONTEXT &&
         CALL(*this, eglMakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) ==
             EGL_TRUE;
}

OpenGl::~OpenGl() { close(); }

void OpenGl::close() {
  CALL(*this, eglMakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  CALL(*this, eglDestroyContext)(display_, context_);
}

std::string OpenGl::text(GLenum name) const {
  // NOLINTNEXTLINE(*-reinterpret-cast)
  return reinterpret_cast<const char*>(CALL(*this, glGetString)(name));
}

std::string OpenGl::renderer() const { return text(GL_RENDERER); }

std::optional<SharedCard> OpenGl::card() const {
  if (text(GL_EXTENSIONS).find("GL_EXT_memory_object_fd") == std::string::npos) return std::nullopt;
  SharedCard own;
  CALL(*this, glGetUnsignedBytei_vEXT)(GL_DEVICE_UUID_EXT, 0, own.device.data());
  CALL(*this, glGetUnsignedBytevEXT)(GL_DRIVER_UUID_EXT, own.driver.data());
  return own;
}

void OpenGl::check(const char* doing) const {
  if (const GLenum error = CALL(*this, glGetError)(); error != GL_NO_ERROR) {
    throw std::runtime_error(fmt::format("OpenGL failed with error {:#x} while {}", error, doing));
  }
}

Texture::Format Texture::formatOf(PixelType pixel) {
  switch (pixel) {
    case PixelType::u8: return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
    case PixelType::u16: return {GL_R16, GL_RED, GL_UNSIGNED_SHORT};
    case PixelType::f16: return {GL_R16F, GL_RED, GL_HALF_FLOAT};
    case PixelType::f32: return {GL_R32F, GL_RED, GL_FLOAT};
    case PixelType::rgba8: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case PixelType::rgba32f: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case PixelType::i8: return {GL_R8I, GL_RED_INTEGER, GL_BYTE};
    case PixelType::i16: return {GL_R16I, GL_RED_INTEGER, GL_SHORT};
    case PixelType::u32: return {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
    case PixelType::i32: return {GL_R32I, GL_RED_INTEGER, GL_INT};
    case PixelType::rgb8: return {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE};
    case PixelType::f64: break;
  }
  throw Unsupported("OpenGL has no 64-bit float texture");
}

Texture::Texture(const OpenGl& gl, Shape shape)
    : gl_(&gl), shape_(shape), format_(formatOf(shape.pixel)) {
  const auto width = static_cast<GLsizei>(shape.size.width);
  const auto height = static_cast<GLsizei>(shape.size.height);
  GLint largest = 0;
  CALL(*gl_, glGetIntegerv)(GL_MAX_TEXTURE_SIZE, &largest);
  if (std::max(width, height) > largest) {
    throw Unsupported(
        fmt::format("a texture of {} has sides of at most {}", gl_->renderer(), largest));
  }
  CALL(*gl_, glPixelStorei)(GL_PACK_ALIGNMENT, 1);
  CALL(*gl_, glPixelStorei)(GL_UNPACK_ALIGNMENT, 1);
  CALL(*gl_, glGenTextures)(1, &texture_);
  CALL(*gl_, glBindTexture)(GL_TEXTURE_2D, texture_);
  CALL(*gl_, glTexImage2D)(GL_TEXTURE_2D, 0, static_cast<GLint>(format_.stored), width, height, 0,
                           format_.channels, format_.type, nullptr);
  CALL(*gl_, glGenBuffers)(1, &pixelBuffer_);
  CALL(*gl_, glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, pixelBuffer_);
  CALL(*gl_, glBufferData)(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(shape.bytes()), nullptr,
                           GL_STREAM_DRAW);
  CALL(*gl_, glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
  CALL(*gl_, glFinish)();
  gl_->check("making a texture");
}

Texture::~Texture() {
  CALL(*gl_, glDeleteBuffers)(1, &pixelBuffer_);
  if (imported_ != 0) CALL(*gl_, glDeleteMemoryObjectsEXT)(1, &imported_);
  CALL(*gl_, glDeleteTextures)(1, &texture_);
}

void Texture::fill(const void* pixels) const {
  CALL(*gl_, glTexSubImage2D)(GL_TEXTURE_2D, 0, 0, 0, static_cast<GLsizei>(shape_.size.width),
                              static_cast<GLsizei>(shape_.size.height), format_.channels,
                              format_.type, pixels);
  CALL(*gl_, glFinish)();
  gl_->check("filling a texture");
}

void Texture::write(ConstRows rows) const { fill(rows.start); }

Rows Texture::mapPixelBuffer() const {
  CALL(*gl_, glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, pixelBuffer_);
  void* pixels = CALL(*gl_, glMapBufferRange)(GL_PIXEL_UNPACK_BUFFER, 0,
                                              static_cast<GLsizeiptr>(shape_.bytes()),
                                              GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  gl_->check("mapping a pixel buffer");
  return rowsOf(std::span(static_cast<std::byte*>(pixels), shape_.bytes()), shape_);
}

void Texture::writeFromPixelBuffer() const {
  CALL(*gl_, glUnmapBuffer)(GL_PIXEL_UNPACK_BUFFER);
  fill(nullptr);  // With a pixel buffer bound, the pointer is an offset into it.
  CALL(*gl_, glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
}

void Texture::importPixelBuffer(const ExportedMemory& memory) {
  CALL(*gl_, glCreateMemoryObjectsEXT)(1, &imported_);
  CALL(*gl_, glImportMemoryFdEXT)(imported_, memory.size(), GL_HANDLE_TYPE_OPAQUE_FD_EXT,
                                  memory.newDescriptor());
  CALL(*gl_, glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, pixelBuffer_);
  CALL(*gl_, glBufferStorageMemEXT)(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(shape_.bytes()),
                                    imported_, 0);
  CALL(*gl_, glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
  gl_->check("importing memory");
}

void Texture::writeFromImported() const {
  CALL(*gl_, glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, pixelBuffer_);
  fill(nullptr);
  CALL(*gl_, glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
}

void Texture::read(Rows rows) const {
  CALL(*gl_, glGetTexImage)(GL_TEXTURE_2D, 0, format_.channels, format_.type, rows.start);
  gl_->check("reading a texture");
}

}  // namespace clferry
