/* What R's configure script would find out for its standalone math library. */
#define HAVE_EXPM1 1
#define HAVE_HYPOT 1
#define HAVE_LOG1P 1
#define HAVE_NEARBYINT 1
#define HAVE_RINT 1
#define HAVE_WORKING_ISFINITE 1
#define HAVE_WORKING_LOG1P 1
#define IEEE_754 1
