cmake_minimum_required(VERSION 3.16)
project(editor C)

# main.c is samples/bake/main.c, which the test copies here.
add_executable(editor main.c)

find_package(marrow REQUIRED bake)
target_link_libraries(editor PRIVATE marrow::bake marrow::marrow)
