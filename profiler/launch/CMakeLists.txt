offgauge_sources(sources)
add_library(launch STATIC ${sources})
target_link_libraries(launch PUBLIC profile PRIVATE baseline wrapper Threads::Threads)
offgauge_sanitize(launch)
