#pragma once

#include <QString>

#include "core/trace/trace.hpp"

// All of these throw InputError.
namespace clferry::trace {

inline constexpr const char* fileEnding = "cltrace";
inline constexpr Bytes usualLimit = Bytes{1} << 30;

/// Makes a new file for the layer to write in. The program's time starts now.
void createTrace(const QString& path, format::Detail detail, Bytes limit = usualLimit);
/// The program has ended now, with this exit status or minus this signal.
void endTrace(const QString& path, int status);
/// Each is whole records, and no longer than a chunk.
void addChunks(const QString& path, std::span<const std::string> chunks);
/// They replace any earlier ones.
void saveNotes(const QString& path, const Notes& notes);

/// Also while it is being written, or after it was cut short.
Trace readTrace(const QString& path);

}  // namespace clferry::trace
