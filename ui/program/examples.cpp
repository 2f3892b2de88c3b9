#include "ui/program/examples.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QProcess>
#include <QPushButton>
#include <QStandardPaths>
#include <array>

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace clferry {
namespace {

constexpr std::array exampleScripts{
    ExampleScript{"correct", "PyOpenCL's Arrays", "pyopencl", "python3-pyopencl"},
    ExampleScript{"fade", "A Kernel in PyOpenCL", "pyopencl", "python3-pyopencl"},
    ExampleScript{"despeckle", "OpenCV's Filters", "cv2", "python3-opencv"},
};

}  // namespace

QWidget* exampleButtons(const std::function<void(const ExampleScript&)>& chosen) {
  auto* pane = new QWidget;
  pane->setObjectName("examples");
  auto* row = new QHBoxLayout(pane);
  row->addStretch();
  for (const ExampleScript& example : exampleScripts) {
    auto* button = new QPushButton(example.title);
    button->setObjectName(example.name + QString("Example"));
    button->setToolTip(
        QString("Traces %1.py, a slow script that you may then edit").arg(example.name));
    QObject::connect(button, &QPushButton::clicked, pane, [chosen, &example] { chosen(example); });
    row->addWidget(button);
  }
  row->addStretch();
  return pane;
}

// Debian installs modules for its own Python, which need not be the first in PATH.
QString pythonFor(const ExampleScript& example) {
  const QString asking = QString("import importlib.util as u, sys; sys.exit(not u.find_spec('%1'))")
                             .arg(example.module);
  for (const char* python : {"python3", "/usr/bin/python3"}) {
    if (QProcess::execute(python, {"-c", asking}) == 0) return python;
  }
  throw InputError(fmt::format("this example needs Python's module {}; on Debian, install {}",
                               example.module, example.package));
}

QString ownCopyOf(const ExampleScript& example) {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) +
                    "/examples");
  const QString file = example.name + QString(".py");
  QString path = folder.filePath(file);
  if (QFile::exists(path)) return path;
  if (!folder.mkpath(".") || !QFile::copy(":/examples/python/" + file, path) ||
      !QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner)) {
    throw InputError(
        fmt::format("cannot write '{}'; check that there is room", path.toStdString()));
  }
  return path;
}

}  // namespace clferry
