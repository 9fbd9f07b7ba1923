offgauge_test(papi_json LIBRARIES validate)
