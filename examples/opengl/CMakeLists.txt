cmake_minimum_required(VERSION 3.21)
project(parade C)

find_package(animc REQUIRED)
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(parade main.c draw_gl.c)
animc_add_assets(parade FILES assets/parade.hsp DRAW OPTIONS --textures indexed)
target_link_libraries(parade PRIVATE SDL2::SDL2main SDL2::SDL2 OpenGL::GL)
