cmake_minimum_required(VERSION 3.21)
project(stickman C)

find_package(animc REQUIRED)
find_package(SDL2 2.0.18 REQUIRED)

add_executable(stickman main.c actor.c draw.c)
animc_add_assets(stickman FILES assets/stick.animc)
target_link_libraries(stickman PRIVATE SDL2::SDL2main SDL2::SDL2)
