#pragma once

#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <string>

#include "core/trace/trace.hpp"

class QFile;

// What the reader and the writer of a trace file share.
namespace clferry::trace {

using RawBytes = std::span<const char>;

/// The value at the start of these bytes, if they are enough.
template <class T>
std::optional<T> valueAt(RawBytes bytes) {
  if (bytes.size() < sizeof(T)) return std::nullopt;
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

/// Throws InputError unless the open file is a trace that this version can read.
format::Header headerOf(QFile& file);

std::string encodeNotes(const Notes& notes);
/// Nothing if the text is damaged.
std::optional<Notes> decodeNotes(const std::string& text);

}  // namespace clferry::trace
