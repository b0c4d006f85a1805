/* What a handle stands for, in the sidebar's words and numbers. */
#pragma once

#include "plot/handles.h"

/* The names of the sliders that moving it changes. */
GStrv bs_handle_find_sliders (const BsHandle *handle, const BsScene *scene);
/* Those sliders with their values or, if there are none, the handle with its place. */
char *bs_handle_read_out (const BsHandle *handle, char *const *names, const BsScene *scene);
/* "Mean of salmon: 11" */
char *bs_handle_describe (const BsHandle *handle);
