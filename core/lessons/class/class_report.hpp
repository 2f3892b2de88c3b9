#pragma once

#include "core/lessons/class/gather.hpp"
#include "core/report/document.hpp"

class QIODevice;

// What is said of a class, in the terminal, the window and the HTML page.
namespace clferry {

/// How many handed in, how their predictions fared, and which claim surprised most of them.
std::string headlineOf(const Room& room);

/// For each claim, what was predicted beside what the machines found.
report::Table claimsOf(const Room& room);

/// A row for each case, with a dot for each machine.
ChartData machinesOf(const Room& room);

/// Each student's score, device and answer.
report::Document answersOf(const Room& room);

/// The students' kernels, best first. It has no rows for a lesson without one.
report::Table kernelsOf(const Room& room);

report::Table skippedOf(const Gathering& gathering);

/// All of those. Without `draw`, the dots are a table.
report::Document documentOf(const Gathering& gathering,
                            const std::function<report::Picture(const ChartData&)>& draw = {});

/// A row for each student.
void writeClassCsv(QIODevice& out, const Gathering& gathering);

}  // namespace clferry
