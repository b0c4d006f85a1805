unit_tests += files('test-export.c', 'test-round-trip.c')
window_tests += files('test-publishing.c', 'test-recovery.c', 'test-saving.c')
