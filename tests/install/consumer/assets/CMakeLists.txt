cmake_minimum_required(VERSION 3.16)
project(assets NONE)

find_package(marrow REQUIRED COMPONENTS command)
add_custom_target(bake ALL marrow::command bake ${MODEL} -o baked.marrow VERBATIM)
