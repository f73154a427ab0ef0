# The tests make their compressed files with the encoders.
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
target_link_libraries(${test} PRIVATE draco::draco meshoptimizer::meshoptimizer)
