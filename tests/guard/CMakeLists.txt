clferry_python_tests(guard /usr/bin/python3 outputs privacy)
