# The program espalier-cli. main.cpp parses the command line into Arguments and calls one of the commands, which
# commands.h declares and commands/ defines. A command opens the workspace, calls service::Session or the engine, and
# returns the exit status; main() turns an exception into a message and a status. Listing prints a table or JSON, and
# terminal.h has the prompts and the progress bar. Commands run on the main thread. A command that trains here makes a
# run::Queue, and the main thread then polls for progress and stop signals while the queue's threads train.

espalier_library(cli EXCEPT ^main.cpp PUBLIC espalier_service nlohmann_json::nlohmann_json)

espalier_program(espalier-cli main.cpp)
target_link_libraries(espalier-cli PRIVATE espalier_cli CLI11::CLI11)
# Parsing the arguments takes no time to speak of, and optimizing the parser's templates takes a long time.
target_compile_options(espalier-cli PRIVATE -O0)
