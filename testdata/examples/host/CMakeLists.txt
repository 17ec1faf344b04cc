cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES CXX)

find_package(advisor REQUIRED)
add_executable(host main.cpp)
target_link_libraries(host PRIVATE advisor::advisor)
