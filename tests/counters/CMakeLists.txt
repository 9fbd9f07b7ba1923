offgauge_test(papi_json LIBRARIES validate)

find_library(PFM_LIBRARY pfm)
if(NOT TARGET PkgConfig::PAPI OR NOT PFM_LIBRARY)
  add_test(NAME counters COMMAND sh -c "echo 'This build has no PAPI'; exit 77")
  set_tests_properties(counters PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

add_library(pmu_double MODULE pmu_double.c)
set_target_properties(pmu_double PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

offgauge_test(events LIBRARIES counters ${PFM_LIBRARY})
foreach(name software_events hardware_events)
  offgauge_test(${name} SOURCES counting.c)
endforeach()
add_dependencies(hardware_events_test pmu_double)
