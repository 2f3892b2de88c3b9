# ctest reads this once it has asked the programs for their tests. The long ones start first, so that
# no core is left with one at the end.
set_tests_properties(
  app.Advise.WritesAProgramThatWorksForEveryRoute
  app.Advise.WritesCodeThatWorksForEveryRouteOfAVolume
  app.Advise.WritesCodeThatWorksForEveryWholeJobAndEveryKindOfArgument
  app.LessonProgram.AllSevenRunAndJudgeEveryClaimBesideTheRecordings
  benchmarks.EveryBenchmark.IsRightAtAwkwardSizes/f32
  ui.KernelWindow.AClickInTheProgramPageBringsItsKernelHere
  ui.KernelWindow.ATuningIsExportedAndLeadsToAdviceForTheWholeJob
  ui.Window.RunsWithNoSettingTouchedAndShowsThePhantomsTranspose
  PROPERTIES COST 10)
