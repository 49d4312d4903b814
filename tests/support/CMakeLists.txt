add_layer(test_support USES views io Qt6::Test)
use_precompiled_header(test_headers test_support)
