find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)

target_link_libraries(surefoot PRIVATE draco::draco meshoptimizer::meshoptimizer)
