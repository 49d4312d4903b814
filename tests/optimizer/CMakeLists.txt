add_test_suite(optimizer_tests EXCLUDE DriverFenceTest USES test_support)
# It replaces functions of pthreads for its whole process.
add_test_suite(driver_fence_tests SOURCES DriverFenceTest.cpp USES test_support)
