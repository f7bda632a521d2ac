# Packs the SDK into target/sdk: cmake -P cmake/pack-sdk.cmake

set(root "${CMAKE_CURRENT_LIST_DIR}/..")
execute_process(COMMAND "${CMAKE_COMMAND}" -S "${root}" -B "${root}/target/sdk" -DHUDDLE_BOTH=ON
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${root}/target/sdk" --config Release --target package
                COMMAND_ERROR_IS_FATAL ANY)
