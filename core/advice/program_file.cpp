#include "core/advice/program_file.hpp"

#include <QFileInfo>
#include <QStringList>

#include "core/files/save_file.hpp"

namespace clferry {

void checkProgramName(const QString& path) {
  const QString ending = QFileInfo(path).suffix();
  const QStringList fitting{"", "txt", "cpp", "cc", "cxx", "c++", "h", "hh", "hpp", "hxx"};
  // To a compiler, .C is C++ and .c is not.
  if (ending == "C" || fitting.contains(ending.toLower())) return;
  throw writeError(
      path, "the program is C++, and the name asks for something else; end the name with .cpp");
}

}  // namespace clferry
