clferry_library(ui
  SOURCES appearance banner file_menu labels main_window run_archive run_controls workbench
          charts/axes charts/bar_plot charts/chart_export charts/chart_tabs charts/chart_view
          charts/curve_plot charts/histogram_plot charts/line_names charts/sweep_plot
          charts/timeline_plot
          images/image_pane images/image_view images/render
          results/bar_delegate results/results_model results/results_panel
          settings/advanced_fields settings/choices settings/device_fields settings/frame_fields
          settings/route_fields settings/settings_panel
  PUBLIC clferry_files clferry_supervisor Qt6::Widgets
  PRIVATE Qt6::Charts)
set_target_properties(clferry_ui PROPERTIES AUTOMOC ON)
qt_add_resources(clferry_ui icon PREFIX / BASE ../resources FILES ../resources/icon.png)
