# The playground's own rope bridge is tested.
set(course ${PROJECT_SOURCE_DIR}/examples/course)
target_sources(${test} PRIVATE ${course}/jointed.cpp ${course}/pieces.cpp)
target_include_directories(${test} PRIVATE ${course})
