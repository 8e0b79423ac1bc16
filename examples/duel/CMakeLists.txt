cmake_minimum_required(VERSION 3.21)
project(duel C)

find_package(animc REQUIRED)

add_executable(duel fight.c link.c draw.c console.c)
animc_add_assets(duel FILES assets/fighter.animc assets/stage.animc)

if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
    set(board ${PROJECT_SOURCE_DIR}/../firmware)
    target_sources(duel PRIVATE firmware.c ${board}/board.c)
    target_link_options(duel PRIVATE
        -nostdlib -Wl,--gc-sections,--print-memory-usage "-T${board}/board.ld")
    target_link_libraries(duel PRIVATE animc::runtime gcc)
else()
    find_package(SDL2 2.0.18 REQUIRED)
    target_sources(duel PRIVATE main.c)
    target_link_libraries(duel PRIVATE SDL2::SDL2main SDL2::SDL2)
endif()
