#include "ui/why/access_drawing.hpp"

#include <QPainter>
#include <bit>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/base/numbers.hpp"
#include "core/base/wording.hpp"
#include "core/user_kernel/why/causes/evidence.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

using user::MemoryRequest;

constexpr std::size_t gpuLineBytes = 128;

qreal real(std::uint64_t number) { return static_cast<qreal>(number); }

/// From blue for the first to orange for the last.
QColor colourOf(std::size_t neighbour, const MemoryRequest& request) {
  const auto last = static_cast<float>(std::max<std::size_t>(request.offsets.size(), 2) - 1);
  return blend(caseColour(1), caseColour(0), static_cast<float>(neighbour) / last);
}

QColor shade(const QPalette& palette, float share) {
  return blend(palette.color(QPalette::Text), palette.color(QPalette::Base), share);
}

/// The key to the colours. Gives the room that is left under it.
QRectF paintNeighbours(QPainter& painter, const QRectF& area, const MemoryRequest& request,
                       const QString& name, const QPalette& palette) {
  const qreal line = painter.fontMetrics().height();
  const QString first = name + " 0 ";
  const QString last = " " + QString::number(request.offsets.size() - 1);
  const QRectF row(area.topLeft(), QSizeF(area.width(), line));
  painter.setPen(mutedText(palette));
  painter.drawText(row, Qt::AlignLeft, first);
  painter.drawText(row, Qt::AlignRight, last);
  const QRectF strip = row.adjusted(painter.fontMetrics().horizontalAdvance(first), 3,
                                    -painter.fontMetrics().horizontalAdvance(last), -3);
  const qreal width = strip.width() / real(request.offsets.size());
  for (std::size_t i = 0; i < request.offsets.size(); ++i) {
    painter.fillRect(QRectF(strip.left() + width * real(i), strip.top(), width - 1, strip.height()),
                     request.offsets[i] ? colourOf(i, request) : shade(palette, 0.1F));
  }
  return area.adjusted(0, line * 1.4, 0, 0);
}

/// How memory is drawn: in rows of `bytes`, which are fetched in pieces.
struct MemoryRows {
  std::size_t bytes = 0;
  std::size_t piece = 0;
};

void paintMemoryRow(QPainter& painter, const QRectF& place, std::uint64_t start,
                    const MemoryRequest& request, MemoryRows rows, const QPalette& palette) {
  const auto partOf = [&](std::uint64_t from, std::uint64_t to) {
    const qreal scale = place.width() / real(rows.bytes);
    return QRectF(place.left() + real(from - start) * scale, place.top(), real(to - from) * scale,
                  place.height());
  };
  for (auto piece = start; piece < start + rows.bytes; piece += rows.piece) {
    const auto end = piece + rows.piece;
    const auto touches = [&](const auto& offset) {
      return offset && *offset < end && *offset + request.bytes > piece;
    };
    if (std::ranges::any_of(request.offsets, touches))
      painter.fillRect(partOf(piece, end), shade(palette, 0.3F));
    for (std::size_t i = 0; i < request.offsets.size(); ++i) {
      if (!touches(request.offsets[i])) continue;
      const std::uint64_t offset = request.offsets[i].value();
      const QRectF used = partOf(std::max(offset, piece), std::min(offset + request.bytes, end));
      painter.fillRect(used.adjusted(0, 0, used.width() > 6 ? -1 : 0, 0), colourOf(i, request));
    }
    painter.setPen(QPen(shade(palette, 0.25F), 0.7));
    painter.drawRect(partOf(piece, end));
  }
}

void paintMemory(QPainter& painter, const QRectF& area, const MemoryRequest& request,
                 MemoryRows rows, const QPalette& palette) {
  constexpr std::size_t mostRows = 32;
  std::set<std::uint64_t> touched;
  for (const auto& offset : request.offsets) {
    if (offset) touched.insert({*offset / rows.bytes, (*offset + request.bytes - 1) / rows.bytes});
  }
  const qreal line = painter.fontMetrics().height();
  const std::size_t count = std::min(touched.size(), mostRows);
  const std::size_t columns = real(count) * line * 0.8 > area.height() ? 2 : 1;
  const std::size_t down = divideUp(count, columns);
  const qreal height = std::min(area.height() / real(down), 2 * line);
  const qreal width = (area.width() + line / 2) / real(columns);
  const auto labelOf = [&](std::uint64_t row) {
    return "+" + qtText(formatCount((row - *touched.begin()) * rows.bytes)) + " ";
  };
  const qreal label = painter.fontMetrics().horizontalAdvance(labelOf(*touched.rbegin()));
  const auto labelEvery = static_cast<std::size_t>(std::ceil(0.85 * line / height));
  for (std::size_t i = 0; const std::uint64_t row : touched) {
    if (i == count) break;
    const auto [column, place] = std::pair(i / down, i % down);
    ++i;
    const QRectF cell(area.left() + width * real(column), area.top() + height * real(place),
                      width - line / 2, height * 0.78);
    painter.setPen(mutedText(palette));
    if (place % labelEvery == 0) {
      painter.drawText(QRectF(cell.left(), cell.center().y() - line / 2, label, line),
                       Qt::AlignRight, labelOf(row));
    }
    paintMemoryRow(painter, cell.adjusted(label, 0, 0, 0), row * rows.bytes, request, rows,
                   palette);
  }
}

/// Each bank's different words, by the first neighbour that touches each.
std::vector<std::vector<std::size_t>> queuesOf(const MemoryRequest& request) {
  std::vector<std::vector<std::size_t>> queues(model::banks);
  std::set<std::uint64_t> words;
  for (std::size_t i = 0; const auto& offset : request.offsets) {
    for (auto word = offset.value_or(0) / model::wordBytes;
         offset && word * model::wordBytes < *offset + request.bytes; ++word) {
      if (words.insert(word).second) queues[word % model::banks].push_back(i);
    }
    ++i;
  }
  return queues;
}

void paintBanks(QPainter& painter, const QRectF& area, const MemoryRequest& request,
                const QPalette& palette) {
  const std::vector queues = queuesOf(request);
  const std::size_t passes = std::ranges::max(queues, {}, std::ranges::size).size();
  const qreal line = painter.fontMetrics().height();
  const qreal label = painter.fontMetrics().horizontalAdvance(QString("Pass %1 ").arg(passes));
  const QSizeF size((area.width() - label) / real(model::banks),
                    std::min((area.height() - line) / real(passes), 1.5 * line));
  const auto cell = [&](std::size_t bank, std::size_t pass) {
    return QRectF(area.topLeft() +
                      QPointF(label + size.width() * real(bank), line + size.height() * real(pass)),
                  size);
  };
  painter.setPen(mutedText(palette));
  painter.drawText(area, Qt::AlignLeft, "Bank");
  for (std::size_t bank = 0; bank < model::banks; ++bank) {
    if (bank % 4 == 0) {
      painter.drawText(QRectF(cell(bank, 0).center().x() - line, area.top(), 2 * line, line),
                       Qt::AlignHCenter, QString::number(bank));
    }
    for (std::size_t pass = 0; pass < passes; ++pass) {
      painter.fillRect(cell(bank, pass).adjusted(0, 0, -1, size.height() > 4 ? -1 : 0),
                       pass < queues[bank].size() ? colourOf(queues[bank][pass], request)
                                                  : shade(palette, 0.1F));
    }
  }
  const std::size_t every =
      std::bit_ceil(static_cast<std::size_t>(std::ceil(line / size.height())));
  for (std::size_t pass = every; pass <= passes; pass += every) {
    painter.drawText(QRectF(area.left(), cell(0, pass - 1).center().y() - line / 2, label, line),
                     Qt::AlignLeft, QString("Pass %1").arg(pass));
  }
}

/// Where most accesses jump alike, a run of those. Else work-items follow each other as neighbours.
MemoryRequest inTurnOnCpu(const user::AccessCounts& access) {
  constexpr std::uint64_t shown = 16;
  if (access.step == 0 || 2 * access.jumps <= access.accesses) return access.usual;
  MemoryRequest turns{access.usual.bytes};
  for (std::uint64_t i = 0; i < shown; ++i)
    turns.offsets.emplace_back(i * static_cast<std::uint64_t>(std::abs(access.step)));
  return turns;
}

}  // namespace

Drawing drawingOf(const user::AccessCounts& access, bool onCpu) {
  const bool local = access.space == user::Space::local;
  onCpu = onCpu && !local;
  const MemoryRequest request = onCpu ? inTurnOnCpu(access) : access.usual;
  const std::uint64_t cost = user::roundedRatio(access.cost, access.requests);
  const std::uint64_t ideal = user::roundedRatio(access.ideal, access.requests);
  const std::string enough = cost > ideal ? fmt::format(", where {} would do", ideal) : "";
  std::string words =
      fmt::format("Rows are cache lines. {} of 32 bytes{}; grey is fetched in vain.",
                  countOf(cost, "piece"), enough);
  if (onCpu) words = "Rows are cache lines of 64 bytes. Grey is fetched too.";
  if (local) {
    words = fmt::format("A bank serves one word at a time: {} {}{}.", cost,
                        cost == 1 ? "pass" : "passes", enough);
  }
  const MemoryRows rows = onCpu ? MemoryRows{model::cacheLineBytes, model::cacheLineBytes}
                                : MemoryRows{gpuLineBytes, model::sectorBytes};
  return {fmt::format("{} '{}' on a {} (simulated)", lineDoes(access), access.buffer,
                      onCpu ? "CPU" : "GPU"),
          words, [=](QPainter& painter, const QRectF& area, const QPalette& palette) {
            const QRectF rest =
                paintNeighbours(painter, area, request, onCpu ? "Access" : "Work-item", palette);
            if (rest.height() <= painter.fontMetrics().height()) return;
            local ? paintBanks(painter, rest, request, palette)
                  : paintMemory(painter, rest, request, rows, palette);
          }};
}

}  // namespace clferry
