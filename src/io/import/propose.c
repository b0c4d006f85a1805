/* Guessing what a table is for, from its columns' names and first rows. */
#include "io/import/import.h"

/* A numeric column with more values than this is taken for a measurement, not for labels. */
#define MAX_NUMERIC_LABELS 10

#define MAX_COMPARED_COLUMNS 100
#define LEAST_RISING_ROWS 12 /* Fewer may rise by chance, or as a feature that the table is sorted by. */
#define LARGE_CODE 1e5

/* The names of identifiers, such as "patient_id", "SampleID" and "Sample Number". */
#define IDENTIFIER_PATTERN                                                                                             \
  "(?i:[ _.-]id|^id[ _.-].*|^(sample|serial|row|case|record)[ _.-]?(no\\.?|number)|^unnamed: 0)$|[a-z]I[Dd]$"

static const char *const label_names[] = { "class",  "label",   "species", "target", "group",  "category", "diagnosis",
                                           "status", "outcome", "type",    "종",     "클래스", "분류",     NULL };
static const char *const index_names[] = { "id", "index", "no", "no.", "#", "row", "rownames", "번호", NULL };
static const char *const response_names[] = { "y", "response", "target", NULL };

static const char *const positive_labels[] = {
  "positive", "pos", "+",  "+ve", "yes",  "true",   "case", "cases",  "1",
  "양성",     "예",  "네", "참",  "사례", "사례군", "환자", "환자군", NULL
};
static const char *const negative_labels[] = { "negative", "neg",     "-",        "−",    "-ve",    "no",
                                               "false",    "control", "controls", "ctrl", "0",      "음성",
                                               "아니오",   "아니요",  "거짓",     "대조", "대조군", NULL };
/* These mean positive and negative only side by side: F may be female, and 양성 beside 악성 (malignant) is benign. */
static const char *const opposites[][2] = { { "y", "n" }, { "p", "n" }, { "t", "f" }, { "악성", "양성" } };

static gboolean
is_named (const BsTable *table, guint column, const char *const *names)
{
  g_autofree char *name = g_ascii_strdown (bs_table_get_column (table, column)->name, -1);

  return g_strv_contains (names, name);
}

typedef struct
{
  gboolean whole;   /* Every value is a whole number, and none is negative. */
  gboolean running; /* Each value is one more than the last. */
  gboolean rising;  /* Each value is more than the last. */
  double most;
} Survey;

static Survey
survey (const BsTable *table, guint column)
{
  guint n = bs_table_get_n_preview_rows (table);

  while (n && bs_table_preview_is_missing (table, n - 1, column))
    n--;

  Survey found = { TRUE, n > 2, n >= LEAST_RISING_ROWS };
  double last = NAN;
  for (guint row = 0; row < n; row++)
    {
      double x = bs_table_get_preview_number (table, row, column);

      found.whole &= isnan (x) || (x >= 0 && x == floor (x));
      found.running &= row == 0 || x == last + 1;
      found.rising &= row == 0 || x > last;
      found.most = fmax (found.most, x);
      last = x;
    }
  return found;
}

/* Above 0 for a column that could hold classes. A sorted table may show only one of them in its first rows. */
static int
label_score (const BsTable *table, guint column)
{
  const BsColumn *seen = bs_table_get_column (table, column);
  gboolean named = is_named (table, column, label_names);

  if (seen->dated || !seen->n_distinct || seen->n_distinct > BS_MAX_CLASSES
      || 2 * seen->n_distinct > seen->n_values + named)
    return 0;
  /* Remarks stand beside only a few rows. */
  if (!named && 2 * seen->n_values < bs_table_get_n_sampled_rows (table))
    return 0;
  if (!seen->numeric)
    return 4 * named + (seen->n_distinct > 1 ? 3 : 1);
  if (named)
    return 6;
  return seen->n_distinct > 1 && seen->n_distinct <= MAX_NUMERIC_LABELS && 10 * seen->n_distinct <= seen->n_values
                 && (seen->unit || survey (table, column).whole)
             ? 2
             : 0;
}

/* Among equals the last column wins, as that is where labels are usually put, unless the first is one of them. */
static int
find_label (const BsTable *table)
{
  int best = -1, best_score = 1;

  for (guint column = 0; column < bs_table_get_n_columns (table); column++)
    {
      int score = label_score (table, column);

      if (score > best_score || (score == best_score && best != 0))
        best = (int) column, best_score = score;
    }
  return best;
}

/* Above 0 for a column of numbers, and the higher the less it looks like row numbers or codes. */
static int
measurement_score (const BsTable *table, guint column)
{
  const BsColumn *seen = bs_table_get_column (table, column);

  if (!seen->numeric)
    return 0;
  if (seen->n_distinct < 2 || is_named (table, column, index_names))
    return 1;

  Survey found = survey (table, column);
  if (found.running || seen->dated)
    return 2;
  return found.whole && (seen->n_distinct <= MAX_NUMERIC_LABELS || found.most > LARGE_CODE) ? 3 : 4;
}

/* The first, or the last, of the best columns but `taken`, or −1. Scores above `enough` are all as good. */
static int
find_measurement (const BsTable *table, int taken, int enough, gboolean last)
{
  guint n = bs_table_get_n_columns (table);
  int best = -1, best_score = 0;

  for (guint i = 0; i < n && best_score < enough; i++)
    {
      int column = (int) (last ? n - 1 - i : i), score = column == taken ? 0 : measurement_score (table, column);

      if (score > best_score)
        best = column, best_score = score;
    }
  return best;
}

/* The share of a column's variance that lies between the classes. `classes` has each sampled row's, or −1. */
static double
separation (const BsTable *table, guint column, const int *classes)
{
  double counts[BS_MAX_CLASSES] = { 0 }, sums[BS_MAX_CLASSES] = { 0 };
  double origin = NAN, count = 0, sum = 0, squares = 0, between = 0;

  for (guint row = 0; row < bs_table_get_n_sampled_rows (table); row++)
    {
      double x = bs_table_get_preview_number (table, row, column);

      if (classes[row] < 0 || isnan (x))
        continue;
      origin = isnan (origin) ? x : origin;
      x -= origin;
      counts[classes[row]]++, count++;
      sums[classes[row]] += x, sum += x;
      squares += x * x;
    }
  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    between += counts[k] > 0 ? counts[k] * pow (sums[k] / counts[k] - sum / count, 2) : 0;
  return between > 0 ? between / (squares - sum * sum / count) : 0;
}

/* Of `first` and the later columns that look as much like measurements, the one that best tells the classes apart. */
static int
find_separating (const BsTable *table, guint label, int first)
{
  guint n_rows = bs_table_get_n_sampled_rows (table);
  guint end = MIN (bs_table_get_n_columns (table), (guint) first + MAX_COMPARED_COLUMNS);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree int *classes = g_new (int, n_rows);
  int best = first, score = measurement_score (table, first);
  double most = 0;

  for (guint row = 0; row < n_rows; row++)
    {
      g_autofree char *name = bs_table_dup_preview_cell (table, row, label);
      guint index = names->len;

      if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, &index))
        g_ptr_array_add (names, g_steal_pointer (&name));
      classes[row] = index < BS_MAX_CLASSES ? (int) index : -1;
    }
  for (guint column = first; column < end; column++)
    {
      double share =
          column != label && measurement_score (table, column) == score ? separation (table, column, classes) : 0;

      /* A column that all but never varies within a class is the label over again, and could not be fitted. */
      if (share > most + 1e-9 && share < 1 - 1e-9)
        best = (int) column, most = share;
    }
  return best;
}

/* Names that repeat, which a categorical density can be fitted to. */
static int
find_categories (const BsTable *table, int taken)
{
  for (guint column = 0; column < bs_table_get_n_columns (table); column++)
    if ((int) column != taken && label_score (table, column))
      return (int) column;
  return -1;
}

gboolean
bs_import_is_category (const BsTable *table, guint column)
{
  const BsColumn *seen = bs_table_get_column (table, column);
  guint n_figures = 0;

  if (seen->numeric || !seen->n_values || seen->n_distinct <= MAX_NUMERIC_LABELS)
    return !seen->numeric && seen->n_distinct < seen->n_values;
  for (guint row = 0; row < bs_table_get_n_sampled_rows (table); row++)
    {
      g_autofree char *text = bs_table_dup_preview_cell (table, row, column);
      const char *start = text;

      while (*start && !g_unichar_isalnum (g_utf8_get_char (start)))
        start = g_utf8_next_char (start);
      n_figures += g_ascii_isdigit (*start);
    }
  return 2 * seen->n_distinct <= seen->n_values && 2 * n_figures < seen->n_values;
}

static gboolean
numbers_rows (const BsTable *table, guint column)
{
  const BsColumn *seen = bs_table_get_column (table, column);
  Survey found = survey (table, column);

  return found.running || seen->dated
         || (found.whole
             && (found.rising || (column == 0 && found.most > LARGE_CODE && seen->n_distinct == seen->n_values)));
}

gboolean
bs_import_is_feature (const BsTable *table, BsKindId kind, guint column)
{
  const BsColumn *seen = bs_table_get_column (table, column);

  if (is_named (table, column, index_names) || g_regex_match_simple (IDENTIFIER_PATTERN, seen->name, 0, 0))
    return FALSE;
  /* A column that counts up, such as years, is a natural x. */
  if (kind != BS_KIND_DECISION)
    return seen->numeric;
  return seen->numeric ? !numbers_rows (table, column) : bs_import_is_category (table, column);
}

gboolean
bs_import_is_tosses (const BsTable *table, guint column)
{
  for (guint row = 0; row < bs_table_get_n_preview_rows (table); row++)
    {
      g_autofree char *text = bs_table_dup_preview_cell (table, row, column);
      BsCell cell = bs_cell_from_string (text);

      if (!bs_table_preview_is_missing (table, row, column) && bs_cell_read_toss (&cell) < 0)
        return FALSE;
    }
  return bs_table_get_column (table, column)->n_values > 0;
}

/* A column of yes and no with nothing beside it that could tell them apart, or −1. */
static int
find_lone_tosses (const BsTable *table)
{
  for (guint column = 0; column < bs_table_get_n_columns (table); column++)
    if (bs_import_is_tosses (table, column))
      {
        int other = find_measurement (table, (int) column, 3, FALSE);

        return (other < 0 || measurement_score (table, other) < 3) && find_categories (table, (int) column) < 0
                   ? (int) column
                   : -1;
      }
  return -1;
}

/* The columns that could each hold a class. There are none if there are too many. */
static guint
list_groups (const BsTable *table, guint columns[BS_MAX_FEATURES])
{
  guint n = 0;

  for (guint column = 0; column < bs_table_get_n_columns (table); column++)
    if (bs_table_get_column (table, column)->numeric && bs_import_is_feature (table, BS_KIND_DECISION, column))
      {
        if (n == BS_MAX_FEATURES)
          return 0;
        columns[n++] = column;
      }
  return n;
}

static gboolean
has_column_a_group (const BsTable *table)
{
  guint columns[BS_MAX_FEATURES], n = bs_table_get_layout (table)->header ? list_groups (table, columns) : 0;

  for (guint i = 0; i < n; i++)
    if (is_named (table, columns[i], response_names))
      return FALSE;
  return find_label (table) < 0 && bs_import_are_groups (table, columns, n);
}

BsKindId
bs_import_propose_kind (const BsTable *table)
{
  int label = find_label (table), first = find_measurement (table, label, 2, FALSE);

  if (find_lone_tosses (table) >= 0)
    return BS_KIND_ESTIMATION;
  if ((label >= 0 && (first >= 0 || find_categories (table, label) >= 0)) || has_column_a_group (table))
    return BS_KIND_DECISION;

  int second = find_measurement (table, first, 2, FALSE);
  return second >= 0 && measurement_score (table, second) >= 2 ? BS_KIND_REGRESSION : BS_KIND_ESTIMATION;
}

static int
find_response (const BsTable *table)
{
  for (guint column = 0; column < bs_table_get_n_columns (table); column++)
    if (bs_table_get_column (table, column)->numeric && is_named (table, column, response_names))
      return (int) column;
  return find_measurement (table, -1, 2, TRUE);
}

static void
start_plan (BsImportPlan *self, const BsTable *table, BsKindId kind, int target)
{
  bs_import_plan_init (self, kind);
  self->target = target >= 0 ? (guint) target : bs_table_get_n_columns (table) - 1;
}

static void
add_feature (BsImportPlan *self, int column)
{
  if (column >= 0)
    self->features[self->n_features++] = column;
}

void
bs_import_propose_decision (BsImportPlan *self, const BsTable *table, gboolean by_column)
{
  start_plan (self, table, BS_KIND_DECISION, find_label (table));
  self->by_column = by_column;
  if (by_column)
    {
      self->n_features = list_groups (table, self->features);
      return;
    }

  int first = find_measurement (table, (int) self->target, 4, FALSE);
  add_feature (self,
               first >= 0 ? find_separating (table, self->target, first) : find_categories (table, (int) self->target));
}

static void
propose_estimation (BsImportPlan *self, const BsTable *table)
{
  int tosses = find_lone_tosses (table);

  start_plan (self, table, BS_KIND_ESTIMATION, tosses >= 0 ? tosses : find_measurement (table, -1, 3, FALSE));

  Survey found = survey (table, self->target);
  if (found.whole && found.most <= 1)
    self->likelihood = &bs_likelihood_bernoulli;
}

void
bs_import_propose (BsImportPlan *self, const BsTable *table, BsKindId kind)
{
  guint groups[BS_MAX_FEATURES];

  /* Where no column holds labels, the values of one would only make a class each. */
  if (kind == BS_KIND_DECISION)
    bs_import_propose_decision (self, table, find_label (table) < 0 && list_groups (table, groups) >= 2);
  else if (kind == BS_KIND_ESTIMATION)
    propose_estimation (self, table);
  else
    {
      start_plan (self, table, kind, find_response (table));
      /* A column that counts up, such as years, is a natural x. */
      add_feature (self, find_measurement (table, (int) self->target, 2, FALSE));
    }
}

/* 1 if a label says that its class is the positive one, −1 if it says the opposite, and otherwise 0. */
static int
label_sign (const char *label, const char *other)
{
  g_autofree char *word = g_ascii_strdown (label, -1), *other_word = g_ascii_strdown (other, -1);

  for (guint i = 0; i < G_N_ELEMENTS (opposites); i++)
    for (guint side = 0; side < 2; side++)
      if (g_str_equal (word, opposites[i][side]) && g_str_equal (other_word, opposites[i][1 - side]))
        return side == 0 ? 1 : -1;
  return g_strv_contains (positive_labels, word) - g_strv_contains (negative_labels, word);
}

guint
bs_import_propose_positive (const BsExtract *rows)
{
  if (rows->n_groups > 2 || rows->numeric_labels)
    return 1;

  int first = label_sign (rows->labels[0], rows->labels[1]), second = label_sign (rows->labels[1], rows->labels[0]);
  return first != second ? second > first : rows->rows[1]->n_rows <= rows->rows[0]->n_rows;
}
