/* A problem, its solution and the view of it, and the operations that every kind of problem offers.
 *
 * Problems and solutions are values: once shared they never change, so undo, pins and other threads just hold
 * references. A kind's own structs begin with a BsProblem and a BsSolution. */
#pragma once

#include "model/names.h"

typedef struct _BsDensity BsDensity;
typedef struct _BsKind BsKind;
typedef struct _BsRetouch BsRetouch;
typedef struct _BsForm BsForm;
typedef struct _BsReport BsReport;

typedef enum
{
  BS_KIND_DECISION,
  BS_KIND_ESTIMATION,
  BS_KIND_REGRESSION,
  BS_N_KINDS,
} BsKindId;

/* What a problem still has from the example that it began as. See model/subject.h. */
typedef enum
{
  BS_BORROWED_TITLE = 1,
  BS_BORROWED_STORY = 2,
  BS_BORROWED_NAMES = 4,
} BsBorrowed;

typedef struct
{
  const BsKind *kind;
  char *title;       /* May be NULL. */
  char *description; /* What to see and try. May be NULL. */
  GStrv notes;       /* Sentences on how its table was read, which every solution repeats as warnings. May be NULL. */
  BsRetouch *figure;
  guint substance; /* The same in problems that differ only in their title, description or figure. */
  BsBorrowed borrowed;
  guint told_of; /* The example's substance. */

  /* See model/lesson.h. */
  char *caption; /* May be NULL. */
  GArray *steps; /* NULL outside a lesson. */
  guint step;
  guint edition; /* Any edit makes a new one. Going from step to step does not. */
} BsProblem;

#define BS_MAX_OPTIONS 24
#define BS_MIN_DIGITS 2
#define BS_MAX_DIGITS 12
#define BS_MAX_TYPED_SHARES 128

/* A probability that was typed into one of the sets of model/shares.h. */
typedef struct
{
  int set;
  guint index;
  double value;
} BsTypedShare;

/* How a problem is looked at. A plain value, saved with the document but no part of its history. */
typedef struct
{
  guint32 panels;                 /* Bit i is the kind's panel i. */
  BsRange zoom[2];                /* Across and up. NAN fits the problem. */
  double probe[BS_MAX_FEATURES];  /* NAN lets the kind choose. */
  int digits;                     /* Significant digits shown. */
  double options[BS_MAX_OPTIONS]; /* As the kind's options describe them. */

  BsTypedShare typed[BS_MAX_TYPED_SHARES]; /* The latest first. Not saved. */
  guint n_typed;
} BsView;

typedef struct _BsSolution
{
  BsProblem *problem;
  gboolean pending;    /* A quick solution that lacks some numbers. */
  GPtrArray *warnings; /* Sentences. */
  GData *memos;
  struct _BsSolution *lender; /* If set, it owns all that this one points to, but the problem. */
} BsSolution;

/* Everything that a figure, a form or a report is made from. */
typedef struct
{
  const BsSolution *solution;
  BsView view;
} BsScene;

typedef struct
{
  const BsView *view;
  const BsSolution *previous; /* Of an earlier problem of this kind, to take over what still holds. May be NULL. */
  gboolean quick;             /* Leave out what could outlast a frame, and then set `pending`. */
  BsProgress *progress;       /* Once cancelled, the solution is thrown away. */
  gboolean figure_only;       /* Leave out what only the working and the warnings need. */
} BsSolveRequest;

/* The answer, first and in words. Any part may be NULL. */
typedef struct
{
  char *answer;  /* "P(error) = 15.91%" */
  char *detail;  /* The rule. */
  char *aside;   /* Something to compare with. */
  char *caution; /* Why the answer is not to be relied on. */
} BsHeadline;

#define BS_HEADLINE_SEPARATOR "  ·  "

typedef struct
{
  const char *key;   /* In documents and --panels. */
  const char *label; /* Marked for translation. */
  gboolean shown;    /* By default. */
  guint needs;       /* The traits of a problem that can show it. */
  gboolean resolves; /* The solution depends on whether it is shown. */
} BsPanel;

/* A number in the view: a switch, a choice or a position. */
typedef struct
{
  const char *key;
  double initial;    /* May be NAN, for "not set". */
  BsRange range;     /* What a document may hold. */
  gboolean resolves; /* The solution depends on it. */
  const char *label; /* Marked for translation. If set, it is a switch in the Panels menu. */
  guint needs;       /* The traits of a problem that has the switch. */
} BsOption;

struct _BsKind
{
  BsKindId id;
  const char *key;
  gsize problem_size, solution_size;
  const BsPanel *panels;   /* Ends with a NULL key. */
  const BsOption *options; /* Ends with a NULL key. */

  /* Makes a bytewise copy own what it points to. */
  void (*own) (BsProblem *copy);
  void (*clear) (BsProblem *self);
  /* Gives what its axes measure the names that say nothing, such as x. */
  void (*unname) (BsProblem *self);
  /* What its panels and switches depend on, as bits of the kind's own. */
  guint (*traits) (const BsProblem *self);
  /* Optional: the names of its classes, and how many there are. */
  char *const *(*list_classes) (const BsProblem *self, guint *n);
  /* Optional: the densities that model/density-edits.h edits. The problem takes over one that is set. */
  const BsDensity *(*get_density) (const BsProblem *self, guint index);
  gboolean (*set_density) (BsProblem *self, guint index, BsDensity *density, GError **error);
  /* Fills in a zeroed solution whose `problem` is set. Runs on any thread, and cannot fail. */
  void (*solve) (BsSolution *out, const BsSolveRequest *job);
  void (*clear_solution) (BsSolution *self);
  /* Optional: whether the two views need other solutions for a reason besides their panels and options. */
  gboolean (*resolves) (const BsProblem *self, const BsView *a, const BsView *b);
  /* The rows of data that a document would hold. */
  gsize (*count_rows) (const BsProblem *self);

  void (*controls) (const BsScene *scene, BsForm *form);
  void (*headline) (const BsScene *scene, BsHeadline *out);
  /* The results in full, for the window's Working pane and for `solve`. */
  void (*working) (const BsScene *scene, BsReport *report);

  /* The probe is a point at which the numbers are worked. */
  gboolean (*parse_point) (const BsProblem *self, const char *text, double *x, GError **error);
  /* Where the probe is: the view's, where that is set and fits the problem, else a telling place. Gives the words
   * before it, such as "At lightness", and the point as parse_point reads it. */
  void (*find_probe) (const BsScene *scene, double *x, char **label, char **text);
  /* Adds a heading, a sentence or two and one table. */
  void (*work_probe) (const BsScene *scene, const double *x, BsReport *report);
};

extern const BsKind bs_kind_decision, bs_kind_estimation, bs_kind_regression;
extern const BsKind *const bs_kinds[BS_N_KINDS];

/* A number above 0 that was not given out before. */
guint bs_serial_new (void);

/* A zeroed problem, for its maker to fill in. */
gpointer bs_problem_new (const BsKind *kind);
/* A copy that may be changed until it is shared. */
gpointer bs_problem_copy (const BsProblem *self);
/* Both accept NULL. */
BsProblem *bs_problem_ref (const BsProblem *self);
void bs_problem_unref (BsProblem *self);

BsSolution *bs_problem_solve (const BsProblem *self, const BsSolveRequest *job);
/* The same results, as the solution of a problem with the same substance. */
BsSolution *bs_solution_lend (const BsSolution *self, const BsProblem *problem);
/* Both accept NULL. */
BsSolution *bs_solution_ref (const BsSolution *self);
void bs_solution_unref (BsSolution *self);
void bs_solution_warn (BsSolution *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

typedef gpointer (*BsMemoFunc) (const BsSolution *solution);
/* Computes something that only some panels need, once a solution. `key` is a static string. */
gconstpointer bs_solution_memo (const BsSolution *self, const char *key, BsMemoFunc compute, GDestroyNotify destroy);

/* Adds "label: value" to the aside or, with a NULL label, the value alone. */
void bs_headline_add (BsHeadline *self, const char *label, const char *value);
void bs_headline_clear (BsHeadline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsProblem, bs_problem_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsSolution, bs_solution_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsHeadline, bs_headline_clear)
