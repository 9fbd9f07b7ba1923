add_library(profile_specimen STATIC specimen.c)
target_link_libraries(profile_specimen PUBLIC profile test_support)
offgauge_sanitize(profile_specimen)

offgauge_test(damage LIBRARIES profile_specimen)
offgauge_test(merge LIBRARIES profile_specimen)
offgauge_test(store LIBRARIES profile_specimen)
offgauge_test(stored LIBRARIES profile_specimen)
offgauge_test(summary LIBRARIES profile_specimen)
