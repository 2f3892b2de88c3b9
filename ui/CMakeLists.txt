# A folder of the window, as the library clferry_ui_FOLDER, which may use the given libraries. Most
# of the compiler's time goes into Qt's headers, so each folder is one batch.
set(clferry_prefix ui_)
function(clferry_ui folder)
  clferry_folder(${folder} PUBLIC ${ARGN})
  set_target_properties(clferry_ui_${folder} PROPERTIES
    AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF UNITY_BUILD_BATCH_SIZE 0)
  clferry_optimise(1 clferry_ui_${folder})
endfunction()

clferry_precompile(clferry_widget_headers LIBRARIES Qt6::Widgets
  HEADERS QAction QApplication QBoxLayout QComboBox QFileInfo QLabel QLineEdit QMenu QMouseEvent
          QPainter QPushButton QSettings QStackedWidget QTextBrowser QToolButton QTreeView)
clferry_ui(widgets clferry_report_forms Qt6::Widgets Qt6::Svg)
clferry_ui(charts clferry_ui_widgets clferry_storage Qt6::Charts)
clferry_ui(session clferry_ui_widgets clferry_devices clferry_user_kernel)
clferry_ui(why clferry_ui_widgets clferry_user_kernel)

clferry_ui(benchmarks clferry_ui_session clferry_ui_charts)
clferry_ui(advice clferry_ui_session clferry_advice)
clferry_ui(lessons clferry_ui_session clferry_ui_charts clferry_ui_why clferry_lessons)
clferry_ui(program clferry_ui_session clferry_ui_charts clferry_trace)
file(GLOB examples CONFIGURE_DEPENDS ../examples/python/*.py)
qt_add_resources(clferry_ui_program examples PREFIX / BASE .. FILES ${examples})
clferry_ui(kernel clferry_ui_session clferry_ui_why)
clferry_ui(doctor clferry_ui_widgets clferry_devices)

clferry_ui(window clferry_ui_benchmarks clferry_ui_advice clferry_ui_lessons clferry_ui_program
           clferry_ui_kernel clferry_ui_doctor)
qt_add_resources(clferry_ui_window icon PREFIX / BASE ../resources FILES ../resources/icon.png)
file(GLOB manual CONFIGURE_DEPENDS ../README.md ../docs/*.md ../docs/images/*)
qt_add_resources(clferry_ui_window manual PREFIX /manual BASE .. FILES ${manual})
