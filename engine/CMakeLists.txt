# These include no LibTorch header.
add_subdirectory(core)
add_subdirectory(store)
add_subdirectory(history)
add_subdirectory(run)
add_subdirectory(script)
add_subdirectory(export)
add_subdirectory(sweep)
add_subdirectory(data)

add_subdirectory(devices)
add_subdirectory(nn)
add_subdirectory(tasks)
add_subdirectory(trainers)
