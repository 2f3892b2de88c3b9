#pragma once

#include <algorithm>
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

/// The text that follows a record of that type, which must be whole.
template <class Record>
std::string textAfter(RawBytes record) {
  const RawBytes rest = record.subspan(sizeof(Record));
  return {rest.begin(), std::ranges::find(rest, '\0')};
}

/// A record with its size, and its text or list, as the file has them.
template <class Record>
std::string bytesOf(Record record, std::string_view after = {}) {
  record.head.size = static_cast<std::uint32_t>(
      sizeof record + (after.empty() ? 0 : format::roomAfter(after.size())));
  std::string bytes(record.head.size, '\0');
  std::memcpy(bytes.data(), &record, sizeof record);
  std::ranges::copy(after, bytes.begin() + sizeof record);
  return bytes;
}

/// Throws InputError unless the open file is a trace that this version can read.
format::Header headerOf(QFile& file);

std::string encodeNotes(const Notes& notes);
/// Nothing if the text is damaged.
std::optional<Notes> decodeNotes(const std::string& text);

}  // namespace clferry::trace
