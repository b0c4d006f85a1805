/* The mean of many normal kernels of one width, in time that hardly grows with their number. */
#pragma once

#include <glib.h>

typedef struct _BsKernelSum BsKernelSum;

/* Takes over `sorted`, which came from g_malloc. */
BsKernelSum *bs_kernel_sum_new_take (double *sorted, gsize count, double bandwidth);
void bs_kernel_sum_free (BsKernelSum *self);

/* Both have a relative error below 1e-10, however far out `x` is. */
double bs_kernel_sum_log_pdf (const BsKernelSum *self, double x);
double bs_kernel_sum_cdf (const BsKernelSum *self, double x, gboolean upper);
/* The centre nearest to `x`, and the log of the weight with which its kernel alone equals the whole mean there. */
double bs_kernel_sum_nearest (const BsKernelSum *self, double x, double *log_weight);
