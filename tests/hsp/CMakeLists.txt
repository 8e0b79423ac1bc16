if(TARGET test_hsp_property)
    target_sources(test_hsp_property PRIVATE reference.c random_script.c)
    # The reference is written in plain expressions, and must round as the runtime does.
    target_compile_options(test_hsp_property PRIVATE -ffp-contract=off)
endif()
