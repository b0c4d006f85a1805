unit_tests += files('test-export.c', 'test-round-trip.c', 'test-slow-edits.c')
window_tests += files('test-keeping.c', 'test-launching.c', 'test-publishing.c', 'test-recovery.c', 'test-saving.c')
