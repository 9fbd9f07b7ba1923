offgauge_test(published_command LIBRARIES projection_test_support)

# The estimates are the same with sanitizers, and take much longer.
if(NOT OFFGAUGE_SANITIZE)
  offgauge_test(published_accuracy)
  set_tests_properties(published_accuracy PROPERTIES COST 1000)
endif()
