#include "io/table/extract.h"
#include "support/clock.h"

static void
read_table (guint run, gpointer bytes)
{
  g_autoptr (BsTable) table = bs_table_open (bytes, "rows", NULL, NULL, NULL);
  g_autoptr (BsExtract) extract = bs_table_extract (table, &(BsSelection){ &(guint){ 1 }, 1, FALSE, TRUE }, NULL, NULL);

  g_assert_cmpuint (extract->n_rows, ==, 1000000);
}

int
main (void)
{
  const char *labels[] = { "bass", "salmon", "trout" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  GString *text = g_string_new ("label,x,y\n");

  for (guint i = 0; i < 1000000; i++)
    {
      g_string_append (text, labels[g_rand_int_range (random, 0, 3)]);
      for (guint j = 0; j < 2; j++)
        g_string_append_printf (text, ",%.17g", g_rand_double_range (random, -3, 3));
      g_string_append_c (text, '\n');
    }
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);
  bench ("read-million-rows", 9, read_table, bytes);
  return 0;
}
