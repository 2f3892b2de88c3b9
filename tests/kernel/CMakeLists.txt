clferry_python_tests(kernel Python3::Interpreter faults typed code volumes
  SAMPLED correct binding compiler capture why)
