cmake_minimum_required(VERSION 3.21)
project(firmware C)

find_package(animc REQUIRED)

add_executable(firmware.elf main.c board.c)
animc_add_assets(firmware.elf FILES assets/pet.moa
    CLIPS assets/clips.csv EVENTS assets/events.csv DISPATCH packed)
animc_add_assets(firmware.elf FILES assets/whim.set)

# No C library: only the compiler's own helpers, such as division.
target_link_options(firmware.elf PRIVATE
    -nostdlib -Wl,--gc-sections,--print-memory-usage "-T${PROJECT_SOURCE_DIR}/board.ld")
target_link_libraries(firmware.elf PRIVATE animc::runtime gcc)
