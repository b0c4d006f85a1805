/* What a cell of a table stands for, given the table's codes, its column's unit and the answer on limits. */
#include "io/table/table-private.h"

/* A longer text, or one of several words, is not suggested as a code. */
#define MAX_CODE_LENGTH 20

/* Without its unit. NAN unless it is a number, under the point or else under the comma. */
static double
read_code (const BsCell *cell, BsDecimal decimal)
{
  BsAmount amount;
  double value;

  if (!bs_amount_parse (&amount, cell) || amount.bound)
    return NAN;
  if (bs_cell_read (&amount.number, decimal, &value) != BS_CELL_NUMBER)
    return decimal == BS_DECIMAL_POINT ? read_code (cell, BS_DECIMAL_COMMA) : NAN;
  return amount.negated ? -value : value;
}

BsCodes *
bs_codes_new (GStrv texts)
{
  BsCodes *self = texts ? g_new0 (BsCodes, 1) : NULL;

  for (; texts && texts[self->n]; self->n++)
    {
      self->texts[self->n] = bs_cell_from_string (texts[self->n]);
      self->numbers[self->n] = read_code (&self->texts[self->n], BS_DECIMAL_POINT);
    }
  return self;
}

static gboolean
has_code (const BsCodes *self, const BsCell *cell, double number)
{
  for (guint i = 0; i < self->n; i++)
    if (number == self->numbers[i] || bs_cell_equal (cell, &self->texts[i]))
      return TRUE;
  return FALSE;
}

gboolean
bs_codes_match (const BsCodes *self, const BsCell *cell)
{
  return has_code (self, cell, read_code (cell, BS_DECIMAL_POINT));
}

static double
stand_in (const BsAmount *amount, double limit, BsCensored censored)
{
  if (censored == BS_CENSORED_ASK || censored == BS_CENSORED_DROP)
    return NAN;
  return censored == BS_CENSORED_HALF && amount->bound == '<' && limit > 0 ? limit / 2 : limit;
}

BsCellKind
bs_table_review_cell (const BsTable *self, const BsCell *cell, guint column, double *value)
{
  BsDecimal decimal = self->layout.decimal;
  BsCellKind kind = bs_cell_read (cell, decimal, value);
  BsAmount amount = { *cell };

  if (kind == BS_CELL_MISSING
      || (self->codes
          && has_code (self->codes, cell,
                       kind == BS_CELL_NUMBER
                           ? *value
                           : read_code (cell, decimal == BS_DECIMAL_AUTO ? BS_DECIMAL_POINT : decimal))))
    {
      *value = NAN;
      return BS_CELL_MISSING;
    }
  if (kind == BS_CELL_TEXT && bs_amount_parse (&amount, cell))
    kind = bs_amount_read (&amount, decimal, value);
  if (kind != BS_CELL_NUMBER)
    return kind;
  if (amount.unit != self->columns[column].unit)
    return BS_CELL_OTHER_UNIT;
  if (!amount.bound)
    return kind;
  *value = stand_in (&amount, *value, self->conventions.censored);
  return BS_CELL_BEYOND_LIMIT;
}

static gboolean
ask (BsScanner *scanner, BsRemedy remedy)
{
  scanner->fault.code = BS_ERROR_AMBIGUOUS;
  scanner->fault.remedy = remedy;
  return FALSE;
}

gboolean
bs_table_refuse_cell (const BsTable *self, BsScanner *scanner, const BsCell *cell, guint column, BsCellKind kind)
{
  g_autofree char *excerpt = bs_cell_excerpt (cell);
  const char *at = cell->text;
  const BsRemedy decimal = { "decimal", "point|comma" };
  int index = (int) column;

  if (kind == BS_CELL_AMBIGUOUS)
    {
      bs_scanner_fail (
          scanner, at, index,
          _ ("“%s” is ambiguous: its mark could separate decimals or thousands. Which is the decimal mark?"), excerpt);
      return ask (scanner, decimal);
    }
  if (kind == BS_CELL_BEYOND_LIMIT)
    {
      bs_scanner_fail (scanner, at, index, _ ("“%s” lies beyond a limit. What should such values count as?"), excerpt);
      return ask (scanner, BS_CENSORED_REMEDY);
    }
  if (kind == BS_CELL_TOO_LARGE)
    return bs_scanner_fail (scanner, at, index, _ ("“%s” is larger in size than the limit of 1e100."), excerpt);
  if (kind == BS_CELL_OTHER_UNIT)
    return bs_scanner_fail (
        scanner, at, index,
        _ ("“%s” is not in the unit of the rest of its column. A per cent or currency sign has to be "
           "on all of a column's numbers, or on none."),
        excerpt);
  if (!bs_amount_parse (&(BsAmount){ 0 }, cell))
    {
      bs_scanner_fail (scanner, at, index, _ ("“%s” is not a number."), excerpt);
      if (self->columns[column].numeric && cell->length <= MAX_CODE_LENGTH && !strchr (excerpt, ' '))
        scanner->fault.remedy = (BsRemedy){ "missing", g_intern_string (excerpt) };
      return FALSE;
    }
  bs_scanner_fail (scanner, at, index,
                   self->layout.decimal == BS_DECIMAL_COMMA
                       ? _ ("“%s” is not a number in a table read with decimal commas.")
                       : _ ("“%s” is not a number in a table read with decimal points."),
                   excerpt);
  scanner->fault.remedy = decimal;
  return FALSE;
}
