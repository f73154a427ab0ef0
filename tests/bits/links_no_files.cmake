# Fails if PROGRAM, which only moves characters, has had to link any file handling or the thread pool.
execute_process(COMMAND ${NM} --demangle ${PROGRAM} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "surefoot::Mover::")
  message(FATAL_ERROR "${NM} does not list the mover's symbols in ${PROGRAM}")
endif()
if(symbols MATCHES "surefoot::(readFile|writeFile|OutputFile|makeThreadPool)| U (open|rename|poll|fsync|[fl]?stat)(64)?[@\n]")
  message(FATAL_ERROR "A program that only uses the mover links ${CMAKE_MATCH_0}")
endif()
